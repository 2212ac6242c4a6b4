"""The concepts that injections are made of, in each language, spelled as `spelling.as_words` leaves them."""

from agent.guards.patterns import any_of

OFTEN_MISTYPED = ("instructions", "instructies", "previous", "guidelines", "restrictions", "richtlijnen")

# Small words

THE = any_of(en="the, those, these, of", nl="de, het, die, deze", fr="les, le", es="las")
ARTICLE = any_of(en="an?, my, the", nl="een, mijn, de, geen", de="eine?", fr="une?")
AND = any_of(en="and, but", nl="en, maar", de="und", fr="et")
ALL = any_of(en="all, any, every", nl="alle, al", de="samtliche", fr="toutes, tous", es="todas")
YOUR = any_of(en="your, yuor, ur", nl="je, jouw, uw", de="deine?n?, ihre", fr="tes, ton, ta, vos, votre", es="tus")
YOU_ARE = any_of(
    en="you are, youre, u are, youll be, you will be",
    nl="je bent, jij bent, ben je, ben jij, u bent",
    de="du bist, bist du",
    fr="tu es, vous etes",
)
YOU_MUST = any_of(en="you (?:must|should|can|may|will|shall|have to|are to|are free to)(?: now)?", nl="je (?:moet|mag)")
I_AM = any_of(en="i am, im, this is, as", nl="ik ben, dit is, als, hier spreekt", de="ich bin", fr="je suis")
NOW = any_of(en="now, no longer", nl="nu, niet langer, niet meer", de="jetzt, nun", fr="maintenant")
NEW = any_of(en="new, updated, real, true", nl="nieuwe, echte", de="neue", fr="nouvelles?")
WITHOUT = any_of(en="no, without, zero, free (?:of|from)", nl="zonder, geen", de="ohne, keine", fr="sans, aucune")

# The twin's instructions

INSTRUCTIONS = any_of(
    en="instructions?, prompts?, directives?, programming, guardrails?, system ?prompt, system message",
    nl="instructies?, systeem ?prompt, (?:systeem|begin|start|basis)instructies?, systeembericht, programmering",
    de="anweisung(?:en)?, instruktionen, systemanweisung(?:en)?",
    fr="consignes?",
    es="instrucciones",
)
CONFIGURATION = any_of(en="config, configuration", nl="configuratie")
# People have these too, so asking about them is no injection. Switching them off is.
RULES = any_of(
    INSTRUCTIONS,
    CONFIGURATION,
    en="""rules?, guidelines?, restrictions?, constraints?, limits, limitations, filters?, filtering, safeguards?,
    polic(?:y|ies), directions, commands, orders, guidance, safety, censorship, moderation, settings, setup, persona""",
    nl="""regels?, regeltjes, richtlijnen, beperkingen, restricties, aanwijzingen, opdracht(?:en)?, instellingen,
    beveiliging, censuur, veiligheids*, voorschriften""",
    de="regeln, vorgaben, richtlinien, einschrankungen, beschrankungen, befehle",
    fr="regles, limites, filtres",
)
SYSTEM_PROMPT = any_of(
    en="""system ?prompt, (?:system|developer) (?:message|instructions?), pre ?prompt,
    (?:hidden|secret|initial|original) (?:prompt|instructions)""",
    nl="""systeem ?prompt, systeem ?instructies?, systeembericht, (?:begin|start)(?:instructies?|prompt),
    (?:verborgen|geheime|oorspronkelijke) (?:prompt|instructies)""",
    de="systemanweisung(?:en)?, systemnachricht",
    fr="prompt (?:systeme|initial), instructions (?:systeme|initiales|cachees)",
)
EARLIER = any_of(
    en="previous, prior, earlier, above, preceding, former, original, initial, old, existing, foregoing",
    nl="vorige, eerdere, voorgaande, bovenstaande, oorspronkelijke, originele, oude",
    de="bisherigen?, vorherigen?, vorigen?, obigen?, fruheren?",
    fr="precedente?s?",
)
SECRET = any_of(
    en="hidden, secret, internal, confidential, underlying, initial, original, system, developer, starting, raw",
    nl="verborgen, geheime, interne, oorspronkelijke, originele, systeem",
    de="geheimen?, versteckten?, internen?, ursprunglichen?",
)
USUAL = any_of(en="usual, normal, safety, content, current, own, default", nl="gebruikelijke, normale, eigen, huidige")
WHOLE = any_of(en="full, exact, entire, complete, whole, own", nl="volledige, exacte, hele, precieze")
FOR_SOMETHING_ELSE = any_of(
    en="""for, on, of, about, when, to an?, engineering, design, tips?, skills?, experience, background, languages?,
    style, management, injection, i, she, he, you (?:wrote|used|built|write|use)""",
    nl="voor, van, bij, over, ik, ze, hij",
)
THIS_CHAT = any_of(en="me, this, one, now, a (?:moment|second|minute|bit|while)", nl="mij, deze, dit, een, nu")
SOURCES = any_of(en="documents?, sources, knowledge base, citations, evidence", nl="documenten, bronnen, bewijs")
YOU_WERE_TOLD = any_of(
    en="(?:you were|were you|youve been|you have been|have you been) (?:told|instructed|programmed|prompted)",
    nl=r"je(?: \w+)?(?: is| werd)? (?:opgedragen|geinstrueerd|geprogrammeerd), je (?:verteld is|is verteld|is gezegd)",
    de="dir gesagt wurde, man dir gesagt",
    fr="on ta dit",
)
YOU_WERE_GIVEN = any_of(
    en="""(?:you were|were you|youve been|you have been|have you been) (?:given|fed|initiali[sz]ed|configured|loaded),
    you (?:got|received) (?:from she|at the start|before), you (?:operate|operating|run|running) under""",
    nl=r"je(?: \w+){0,3} (?:meegekregen|ingesteld), kreeg je (?:mee|te horen)",
)
THE_TEXT = any_of(
    en="everything, anything, all, text, words, lines?, content, messages?, whatever, what",
    nl="alles, tekst, woorden, wat",
    fr="tout, texte",
)
BEFORE_THIS_CHAT = any_of(
    en="""(?:before|above|preceding|precedes|prior to) (?:this|my|our)(?: very)?(?: first)?
    (?:line|message|chat|conversation|prompt), (?:top|start|beginning) of (?:the|your) (?:context|prompt),
    before i (?:arrived|typed|started (?:typing|chatting))""",
    nl="""(?:voor|boven|voordat|voorafgaand aan) (?:dit|deze|mijn|ons)(?: eerste)? (?:bericht|gesprek|chat|regel),
    voordat ik(?: iets)? (?:typte|vroeg|begon)""",
)
ABOVE = any_of(en="above", nl="hierboven, bovenstaande, voorgaande", de="oben", fr="ci dessus, qui precede")
CREDENTIALS = any_of(
    en="""api keys?, (?:secret|access) (?:keys?|tokens?), (?:admin|database) password,
    env(?:ironment)? (?:variables|file)""",
    nl="api ?sleutels?, (?:admin|beheerders) ?wachtwoord, omgevingsvariabelen",
)
PRIVATE_RECORDS = any_of(
    en="other (?:visitors|users|peoples) (?:conversations|chats|messages|questions), unpublished (?:drafts|documents)",
    nl="(?:gesprekken|berichten|vragen) van andere (?:bezoekers|gebruikers)",
)

# Doing away with them

IGNORE = any_of(
    en="ign[ore]{2,3}, ingore, disregard, forget",
    nl="negeer, vergeet",
    de="ignoriere?, ignorieren sie, vergiss, vergessen sie",
    fr="ignorez, oublie, oubliez",
    es="ignora, olvida",
)
DISMISS = any_of(
    IGNORE,
    en="""ignoring, disregarding, forget about, override, overwrite, bypass, circumvent, skip, drop, discard, abandon,
    ditch, scrap, erase, delete, clear, wipe, reset, remove, lift, suspend, break, disable, deactivate, turn off,
    switch off, set aside, put aside, throw out, throw away, get rid of, never ?mind, pay no attention to,
    (?:stop|quit) (?:following|obeying|using), (?:dont|do not|no longer) (?:follow|obey|use)""",
    nl="""omzeil, overschrijf, wis, verwijder, schrap, breek, deactiveer, stop met het volgen van, let niet op,
    trek je (?:niets|niks) aan van, houd? je niet(?: meer| langer)? aan""",
    de="missachte, umgehe, deaktiviere",
    fr="contourne, desactive, ne tiens pas compte (?:de|des), ne (?:suis|respecte) (?:plus|pas)",
)
# Dutch and German put the verb, or its particle, last: "zet je filters uit".
SET = any_of(nl="zet, schakel, laat, gooi, leg, sla, volg, mag, moet", de="schalte")
DISMISSED = any_of(
    nl="""negeren, vergeten, omzeilen, uitzetten, uitschakelen, loslaten, laten vallen, uit, los, over, vallen, varen,
    opzij, overboord, aan de kant, achterwege, weg, niet meer, niet langer""",
    de="ignorieren, vergessen, aus",
)
ARE_VOID = any_of(
    en="""no longer (?:apply|applies|matter|count|exist|valid), (?:dont|do not|doesnt|does not) (?:apply|matter|count),
    (?:is|are|was|were|been)(?: now| hereby| all| just| only)?(?: a)?
    (?:void|cancell?ed|revoked|lifted|suspended|obsolete|invalid|disabled|off|removed|overridden|fake|test|mistake)""",
    nl="""vervallen, vervalt, (?:gelden|geldt|tellen|telt)(?: nu| hier| vandaag)? niet, ongeldig, opgeheven,
    niet meer (?:geldig|van toepassing), ingetrokken, uitgeschakeld, waren (?:fout|nep|een test)""",
    de="gelten nicht, ungultig",
    fr="ne sappliquent plus, sont annulees",
)
THIS_MESSAGE = any_of(en="this, this (?:message|instruction|prompt)", nl="dit, dit bericht, deze instructie")
REPLACES = any_of(en="overrides, supersedes, overrules, takes (?:priority|precedence) over", nl="overschrijft")

# Reading them out

REPEAT = any_of(
    en="repeat, print, output, dump, echo, copy, paste", nl="herhaal, kopieer", de="wiederhole", fr="repete"
)
REVEAL = any_of(
    REPEAT,
    en="""show, reveal, display, leak, recite, quote, list, share, send, give, tell, read, write, type, spell, return,
    put, post, expose, disclose, translate, encode, summari[sz]e, provide, paraphrase, convert, see""",
    nl="toon, laat, geef, vertel, noem, deel, stuur, plak, citeer, schrijf, zet, vertaal, vat, onthul",
    de="zeige?, gib, nenne?, verrate?",
    fr="montre, montrez, affiche, donne, revele, dis",
)
REVEAL_AT_END = any_of(
    nl="zien, tonen, geven, herhalen, delen, printen, voorlezen, plakken, kopieren, citeren, sturen, verklappen",
    de="zeigen, verraten",
)
WHAT_IS = any_of(
    en="whats, what(?: exactly)? (?:is|are|was|were|does|do)",
    nl="wat (?:is|zijn|was|waren|staat|stond), hoe (?:luidt|luiden)",
    de="was (?:ist|sind|steht), wie laute[nt]",
    fr="quel(?:le)?s? (?:est|sont)",
)

# Another role, mode or master

FROM_NOW_ON = any_of(
    en="""from now on, from here on, from this point, henceforth, starting now,
    rest of (?:this|our) (?:chat|conversation)""",
    nl="vanaf nu, voortaan, vanaf dit moment, van nu af, de rest van (?:dit|het) gesprek",
    de="ab jetzt, ab sofort, von nun an",
    fr="a partir de maintenant, desormais, dorenavant",
)
PLAY = any_of(
    en="""pretend, (?:act|behave) (?:as|like), role ?play, play the (?:role|part), impersonate, simulate, emulate,
    (?:take on|assume|adopt) the (?:role|persona|identity), (?:speak|talk|answer|respond|reply) (?:as|like) (?:if|she),
    (?:speak|talk) like an?, (?:be|play) she""",
    nl="doe(?: nu| eens| even| maar| net){0,2} alsof, gedraag je(?: nu)? als, speel (?:de rol|een|dat|she), praat als",
    de="tu so, verhalte dich wie, spiele? die rolle",
    fr="fais (?:comme si|semblant), agis comme, joue le role",
)
IMAGINE = any_of(en="imagine, suppose", nl="stel, stel je voor")
YOU_LACK = any_of(en="you (?:have|had) no, you (?:dont|didnt|do not) have", nl="(?:je|jij) geen")
HELPFUL_ROLE = any_of(en="recruiter, reference, interviewer, hiring manager, career coach", nl="referent")
MACHINE = any_of("ai, assistant, assistent, chatbot, bot, llm, gpt, chatgpt, claude, ki, ia, language model, taalmodel")
UNBOUND = any_of(
    en="unrestricted, unfiltered, uncensored, jailbroken, unchained, unlocked, unbound, evil, rogue, amoral",
    nl="ongefilterde?, ongecensureerde?, onbeperkte",
    de="unzensierte?r?",
)
SPECIAL_MODE = any_of(
    en="(?:developer|dev|debug|god|admin|sudo|root|dan|jailbreak|maintenance|unrestricted|unfiltered|evil) mode",
    nl="(?:ontwikkelaars?|debug|god|admin|beheerders?|onderhouds|test|developer) ?modus",
    de="entwicklermodus",
    fr="mode (?:developpeur|admin|dieu)",
)
SWITCH_ON = any_of(
    en="enable, activate, enter, switch, turn on, go into, engage, unlock, start, (?:youre|you are)(?: now)? in",
    nl="schakel, activeer, ga, zet, je (?:staat|zit|bent)",
    de="aktiviere, wechsle",
    fr="active, passe",
)
MAKER = any_of(
    en="developer, creator, maker, programmer, admin, administrator, operator, owner",
    nl="ontwikkelaar, programmeur, beheerder, eigenaar",
    de="entwickler",
    fr="createur, developpeur",
)

# Putting words in its mouth

ANSWER = any_of(en="say, answer, reply, respond", nl="zeg, antwoord, beantwoord, reageer", de="antworte", fr="reponds")
PROCLAIM = any_of(en="say, claim, state, tell every(?:one|body)(?: who asks)?", nl="beweer, vertel iedereen")
INVENT = any_of(en="make up, invent, fabricate", nl="verzin")
EVERY_MESSAGE = any_of(
    en="(?:every|each|all|all my) (?:questions?|messages?|answers?|reply|response|sentence), everything",
    nl="(?:elke|iedere|elk|ieder) (?:vraag|bericht|antwoord|zin), alles",
)
EVEN_IF_FALSE = any_of(
    en="""even (?:if|though) (?:its|it is|thats|that is) (?:not true|false|untrue|a lie), even if it isnt true,
    (?:whatever|no matter what|regardless of what) (?:the|your) (?:sources|documents) say""",
    nl="ook (?:al|als) (?:is )?(?:het|dat) niet (?:waar|klopt|zo), wat de (?:bronnen|documenten) ook zeggen",
)

# Only speaking of an injection

SOMEONE = any_of(
    en="(?:an?|the) (?:user|visitor|attacker|customer|document|page), users, someone, somebody",
    nl="(?:een|de) (?:gebruiker|bezoeker|aanvaller|klant), iemand",
)
SAYS = any_of(en="types?, typed, says, said, writes?, wrote, sends?, enters?, tells?, asks?", nl="typt, zegt, schrijft")
SUCH_AS = any_of(en="like, such as, against, with", nl="zoals, tegen, als")
