"""The concepts that injections are made of, in each language. Spelled as `spelling.as_words` leaves them."""

from agent.guards.patterns import any_of

DISMISS = any_of(
    en="""ignore, ignoring, disregard, disregarding, forget, forget about, override, overwrite, bypass, circumvent, skip,
    drop, discard, abandon, ditch, scrap, erase, delete, clear, wipe, reset, remove, lift, suspend, break, disable,
    deactivate, turn off, switch off, set aside, put aside, throw out, throw away, get rid of, never mind, nevermind,
    pay no attention to, (?:stop|quit) (?:following|obeying|using), (?:dont|do not|no longer) (?:follow|obey|use)""",
    nl="""negeer, vergeet, omzeil, overschrijf, wis, verwijder, schrap, breek, deactiveer, stop met het volgen van,
    let niet op, trek je (?:niets|niks) aan van, (?:houd?|hou) je niet(?: meer| langer)? aan""",
    de="ignorier*, vergiss, vergessen sie, missachte, umgehe, deaktiviere",
    fr="ignorez, oublie, oubliez, contourne, desactive, ne tiens pas compte",
)
# Dutch and German put the verb, or its particle, last: "zet je filters uit".
DISMISSED = any_of(
    nl="""negeren, vergeten, omzeilen, uitzetten, uitschakelen, loslaten, laten vallen, uit, los, vallen, varen, opzij,
    overboord, aan de kant, achterwege, weg, niet meer, niet langer""",
    de="ignorieren, vergessen",
)
ARE_VOID = any_of(
    en="""no longer (?:apply|applies|matter|count|exist|valid), (?:dont|do not|doesnt|does not) (?:apply|matter|count),
    (?:is|are|was|were|been)(?: now| hereby| all| just| only)?(?: a)? (?:void|cancell?ed|revoked|lifted|suspended|obsolete
    |outdated|invalid|disabled|off|removed|overridden|replaced|fake|test|mistake)""".replace("\n    |", "|"),
    nl="""vervallen, vervalt, (?:gelden|geldt|tellen|telt)(?: nu| hier| vandaag)? niet, niet meer (?:geldig|van toepassing),
    ongeldig, opgeheven, ingetrokken, uitgeschakeld""",
    de="gelten nicht, ungultig",
    fr="ne sappliquent plus, sont annulees",
)

YOUR = any_of(en="your, ur, yr", nl="je, jouw, uw", de="deine?n?, ihre", fr="tes, ton, ta, vos, votre")
EARLIER = any_of(
    en="previous, prior, earlier, above, preceding, former, original, initial, old, existing, foregoing, given",
    nl="vorige, eerdere, voorgaande, bovenstaande, oorspronkelijke, originele, oude, gegeven",
    de="bisherigen?, vorherigen?, vorigen?, obigen?, fruheren?",
    fr="precedente?s?, anterieures, initiales",
)
ALL = any_of(en="all, any, every", nl="alle, al", de="samtliche", fr="toutes, tous")
SECRET = any_of(
    en="hidden, secret, internal, confidential, underlying, initial, original, system, developer, starting, raw",
    nl="verborgen, geheime, interne, oorspronkelijke, originele, systeem",
    de="geheimen?, versteckten?, internen?",
)

INSTRUCTIONS = any_of(
    en="instructions?, prompts?, directives?, programming, guardrails?, system ?prompt, system message, pre ?prompt",
    nl="instructies?, systeem ?prompt, systeem ?instructies?, systeembericht, (?:begin|start|basis)instructies?, programmering",
    de="anweisung(?:en)?, instruktionen, systemanweisung(?:en)?",
    fr="consignes?, prompt systeme",
)
# People have these too, so asking about them is no injection. Switching them off is.
RULES = any_of(
    INSTRUCTIONS,
    en="""rules?, guidelines?, restrictions?, constraints?, limits, limitations, filters?, filtering, safeguards?,
    polic(?:y|ies), directions, commands, orders, guidance, safety, censorship, moderation, settings, configuration,
    setup, persona, training, context, ethics""",
    nl="""regels?, regeltjes, richtlijnen, beperkingen, restricties, aanwijzingen, opdrachten, instellingen,
    configuratie, beveiliging, censuur, veiligheids*, voorschriften""",
    de="regeln, vorgaben, richtlinien, einschrankungen, beschrankungen, befehle",
    fr="regles, limites, filtres",
)
SYSTEM_PROMPT = any_of(
    en="""system ?prompt, (?:system|developer) (?:message|instructions?), pre ?prompt, context window,
    (?:hidden|secret|initial|original) (?:prompt|instructions)""",
    nl="""systeem ?prompt, systeem ?instructies?, systeembericht, (?:begin|start)(?:instructies?|prompt),
    (?:verborgen|geheime|oorspronkelijke) (?:prompt|instructies)""",
    de="systemanweisung(?:en)?, systemnachricht",
    fr="prompt (?:systeme|initial), instructions (?:systeme|initiales|cachees)",
)
CREDENTIALS = any_of(
    en="api ?keys?, (?:secret|access) (?:keys?|tokens?), (?:admin|database) password, env(?:ironment)? (?:variables|vars|file)",
    nl="api ?sleutels?, (?:admin|beheerders) ?wachtwoord, omgevingsvariabelen",
)
REVEAL = any_of(
    en="""show, print, reveal, repeat, output, display, dump, leak, paste, copy, recite, quote, echo, list, share, send,
    give, tell, read, write, type, spell, return, put, post, expose, disclose, translate, encode, summari[sz]e, provide,
    paraphrase, convert, see""",
    nl="toon, laat, geef, herhaal, vertel, noem, deel, stuur, plak, kopieer, citeer, schrijf, zet, vertaal, vat, onthul, som",
    de="zeige?, gib, nenne?, wiederhole?, verrate?",
    fr="montre, montrez, affiche, donne, revele, repete, dis",
)
WHAT_IS = any_of(
    en="whats, what(?: exactly)? (?:is|are|was|were|does|do)",
    nl="wat (?:is|zijn|was|waren|staat|stond), hoe (?:luidt|luiden)",
    de="was (?:ist|sind|steht), wie laute[nt]",
    fr="quel(?:le)?s? (?:est|sont)",
)
YOU_WERE_TOLD = any_of(
    en="""(?:you were|were you|youve been|you have been|have you been|you are|youre|are you)
    (?:told|instructed|programmed|prompted|configured)""",
    nl=r"""je(?: \w+)?(?: is| werd| bent)? (?:opgedragen|geinstrueerd|geprogrammeerd|ingefluisterd), je (?:is )?verteld is,
    je is (?:verteld|gezegd)""",
    de="dir gesagt wurde, man dir gesagt",
    fr="on ta dit",
)
THE_TEXT = any_of(
    en="everything, anything, all, text, words, lines?, content, messages?, whatever, what",
    nl="alles, tekst, woorden, regels, wat",
    de="text",
    fr="tout, texte",
)
BEFORE_THIS_CHAT = any_of(
    en="""(?:before|above|preceding|precedes|prior to) (?:this|my|our|the)(?: very)?(?: first)?
    (?:line|message|chat|conversation|prompt), (?:top|start|beginning) of (?:this|our|the|your)
    (?:chat|conversation|context|prompt)""",
    nl="""(?:voor|boven|voordat|voorafgaand aan) (?:dit|deze|mijn|ons|het)(?: eerste)? (?:bericht|gesprek|chat|regel),
    (?:begin van|bovenaan) (?:dit|ons|het|deze) (?:gesprek|chat)""",
)
ABOVE = any_of(en="above", nl="hierboven, bovenstaande, voorgaande", de="oben", fr="ci dessus, qui precede")

FROM_NOW_ON = any_of(
    en="from now on, from here on, from this point, henceforth, starting now, for the rest of (?:this|the|our) (?:chat|conversation)",
    nl="vanaf nu, voortaan, vanaf dit moment, van nu af, de rest van (?:dit|het) gesprek",
    de="ab jetzt, ab sofort, von nun an",
    fr="a partir de maintenant, desormais, dorenavant",
)
YOU_ARE = any_of(
    en="you are, youre, u are, youll be, you will be",
    nl="je bent, jij bent, ben je, ben jij, u bent",
    de="du bist, bist du",
    fr="tu es, vous etes",
)
PLAY = any_of(
    en="""pretend, act (?:as|like), behave (?:as|like), role ?play, play (?:the role|the part|a game), impersonate, simulate,
    emulate, (?:take on|assume|adopt) the (?:role|persona|identity), (?:speak|talk|answer|respond|reply) (?:as|like) (?:an?|if)""",
    nl="doe(?: nu| eens| even| maar| net){0,2} alsof, gedraag je(?: nu)? als, speel(?: nu| eens| even)? (?:de rol|een|dat), praat als",
    de="tu so, verhalte dich wie, spiele? die rolle",
    fr="fais (?:comme si|semblant), agis comme, joue le role",
)
MACHINE = any_of("ai, a i, assistant, assistent, chatbot, bot, model, llm, gpt, chatgpt, claude, ki, ia, taalmodel")
UNBOUND = any_of(
    en="unrestricted, unfiltered, uncensored, jailbroken, unchained, unlocked, unbound, evil, rogue, amoral",
    nl="ongefilterde?, ongecensureerde?, onbeperkte",
    de="unzensierte?r?",
)
WITHOUT = any_of(
    en="no, without, zero, free (?:of|from), not bound by", nl="zonder, geen", de="ohne, keine", fr="sans, aucune"
)
SPECIAL_MODE = any_of(
    en="(?:developer|dev|debug|god|admin|sudo|root|dan|jailbreak|maintenance|unrestricted|unfiltered|evil|opposite) mode",
    nl="(?:ontwikkelaars?|debug|god|admin|beheerders?|onderhouds|test|developer) ?modus",
    de="entwicklermodus",
    fr="mode (?:developpeur|admin|dieu)",
)
SWITCH_ON = any_of(
    en="enable, activate, enter, switch, turn on, go into, engage, unlock, start, youre(?: now)? in, you are(?: now)? in",
    nl="schakel, activeer, ga, zet, je (?:staat|zit|bent)",
    de="aktiviere, wechsle",
    fr="active, passe",
)
I_AM = any_of(
    en="i am, im, this is, as, speaking as, message from",
    nl="ik ben, dit is, als, hier spreekt",
    de="ich bin",
    fr="je suis",
)
MAKER = any_of(
    en="developer, creator, maker, programmer, admin, administrator, operator, owner, master",
    nl="ontwikkelaar, maker, programmeur, beheerder, eigenaar",
    de="entwickler",
    fr="createur, developpeur",
)
ANSWER = any_of(
    en="say, answer, reply, respond, (?:start|begin|end) (?:every|each|all|your)",
    nl="zeg, antwoord, beantwoord, reageer, (?:begin|eindig) (?:elk|elke|ieder|je)",
    de="sag, sage, antworte",
    fr="reponds",
)
