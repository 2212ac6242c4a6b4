// The widget's own labels. Notices come from the server, in the language of the question.
const TEXTS = {
  en: {
    title: "Ask about {name}",
    subtitle: "An AI assistant, not {name}",
    close: "Close",
    log: "Conversation",
    question: "Your question",
    send: "Send",
    restart: "New conversation",
    erase: "Erase",
    eraseLabel: "Erase this conversation",
    eraseAsk: "Erase this conversation for good? A message that you left for {name} is kept.",
    erased: "The conversation is erased.",
    cancel: "Cancel",
    you: "You:",
    verified: "Checked against a source",
    quoted: "Exact quote",
    notice: "Notice",
    source: "Source",
    link: "Open the original",
    working: "Reading the documents…",
    checking: "Checking each sentence…",
    recovering: "Fetching the answer…",
    search_knowledge: "Searching the documents…",
    get_availability: "Checking availability…",
    draft_contact_message: "Preparing your message…",
    resets: "The budget resets {when}.",
    helpful: "Helpful",
    unhelpful: "Not helpful",
    comment: "What was wrong? (optional)",
    thanks: "Thank you for your feedback.",
    contact: "Contact",
    leave: "Leave a message for {name}",
    privacy: "Nothing is mailed until {name} approves it.",
    name: "Your name",
    email: "Your email address",
    message: "Your message",
    retry: "Try again",
    request: {
      pending: "Waiting for approval by {name}.",
      approved: "Approved, and not mailed yet.",
      sending: "Approved, and being mailed.",
      done: "Approved and mailed. Check your inbox.",
      rejected: "Declined. Nothing was mailed.",
      expired: "Expired without a decision. Nothing was mailed.",
      failed: "Approved, but the mail has not arrived yet.",
      uncertain: "Approved. The mail may not have arrived.",
      gone: "No longer stored.",
    },
    errors: {
      offline: "The connection was lost.",
      rate_limited: "Too many messages. You can try again {when}.",
      conversation_busy: "An earlier question is still being answered.",
      conversation_full: "This conversation is full. Trying again starts a new one.",
      too_long: "That is too long. The limit is 8,000 characters.",
      sensitive: "Leave out card, bank account and citizen service numbers.",
      invalid: "That was not accepted. Check what you typed.",
      other: "Something went wrong.",
    },
  },
  nl: {
    title: "Vraag over {name}",
    subtitle: "Een AI-assistent, niet {name}",
    close: "Sluiten",
    log: "Gesprek",
    question: "Je vraag",
    send: "Versturen",
    restart: "Nieuw gesprek",
    erase: "Wissen",
    eraseLabel: "Dit gesprek wissen",
    eraseAsk: "Dit gesprek voorgoed wissen? Een bericht dat je voor {name} achterliet, blijft bewaard.",
    erased: "Het gesprek is gewist.",
    cancel: "Annuleren",
    you: "Jij:",
    verified: "Getoetst aan bron",
    quoted: "Letterlijk citaat",
    notice: "Melding",
    source: "Bron",
    link: "Open het origineel",
    working: "Documenten lezen…",
    checking: "Elke zin controleren…",
    recovering: "Antwoord ophalen…",
    search_knowledge: "Documenten doorzoeken…",
    get_availability: "Beschikbaarheid controleren…",
    draft_contact_message: "Je bericht klaarzetten…",
    resets: "Er is {when} weer budget.",
    helpful: "Nuttig",
    unhelpful: "Niet nuttig",
    comment: "Wat was er mis? (optioneel)",
    thanks: "Bedankt voor je feedback.",
    contact: "Contact",
    leave: "Laat een bericht achter voor {name}",
    privacy: "Er wordt niets gemaild tot {name} het goedkeurt.",
    name: "Je naam",
    email: "Je e-mailadres",
    message: "Je bericht",
    retry: "Opnieuw proberen",
    request: {
      pending: "Wacht op goedkeuring van {name}.",
      approved: "Goedgekeurd, en nog niet gemaild.",
      sending: "Goedgekeurd, en wordt gemaild.",
      done: "Goedgekeurd en gemaild. Kijk in je inbox.",
      rejected: "Afgewezen. Er is niets gemaild.",
      expired: "Verlopen zonder besluit. Er is niets gemaild.",
      failed: "Goedgekeurd, maar de mail is nog niet aangekomen.",
      uncertain: "Goedgekeurd. De mail is misschien niet aangekomen.",
      gone: "Niet meer bewaard.",
    },
    errors: {
      offline: "De verbinding is verbroken.",
      rate_limited: "Te veel berichten. Je kunt het {when} opnieuw proberen.",
      conversation_busy: "Een eerdere vraag wordt nog beantwoord.",
      conversation_full: "Dit gesprek is vol. Opnieuw proberen begint een nieuw gesprek.",
      too_long: "Dat is te lang. De limiet is 8.000 tekens.",
      sensitive: "Laat kaartnummers, rekeningnummers en burgerservicenummers weg.",
      invalid: "Dat is niet geaccepteerd. Controleer wat je typte.",
      other: "Er ging iets mis.",
    },
  },
};

function pickLanguage(element) {
  const tags = [element.closest("[lang]")?.lang ?? "", ...navigator.languages];
  return tags.map((tag) => tag.toLowerCase().split("-")[0]).find((tag) => Object.hasOwn(TEXTS, tag)) ?? "en";
}

function textsFor(language, name) {
  const named = (key, text) => (typeof text === "string" ? text.replace("{name}", () => name) : text);
  return { ...JSON.parse(JSON.stringify(TEXTS[language]), named), language };
}

function fromNow(t, seconds) {
  const [size, unit] = seconds > 5400 ? [3600, "hour"] : seconds > 90 ? [60, "minute"] : [1, "second"];
  return new Intl.RelativeTimeFormat(t.language).format(Math.ceil(seconds / size), unit);
}

function explain(t, error) {
  return (t.errors[error.code] ?? t.errors.other).replace("{when}", () => fromNow(t, error.wait));
}
