const ADDRESS = /(https?:\/\/\S*[^\s.,;:])/;

// Sentences as they come. Verified ones run on, in paragraphs and lists; each other one stands alone.
class Answer {
  node = h(".answer");
  count = 0;

  constructor(t, sources) {
    this.t = t;
    this.sources = sources;
  }

  add({ text, status, citations, computed, opens }) {
    const { t, node } = this;
    const kind = computed ? "computed" : status;
    const markers = citations.map((citation) => this.sources.marker(citation, kind));
    const aside = label(t, "span.unseen", `${t[status]}: `);
    if (status === "verified") {
      this.paragraph(kind, opens).append(computed ? linked(text) : words(text), ...markers, " ");
    } else if (status === "quoted") {
      node.append(h(".quoted", null, markers, own("blockquote", aside, words(text))));
    } else {
      node.append(h(".notice", null, icon("notice"), own("p", aside, words(text))));
    }
    this.kind = kind;
    this.count++;
  }

  paragraph(kind, opens) {
    const isNew = kind !== this.kind;
    if (isNew) {
      this.body = h(".body");
      const how = kind === "computed" && label(this.t, "small.how", icon(kind), this.t.computed);
      this.node.append(h(`.${kind}`, null, this.body, how));
    }
    if (isNew || opens) {
      const { body } = this;
      if (opens === "item" && !body.lastChild?.matches("ul")) body.append(own("ul"));
      this.text = own("p");
      (opens === "item" ? body.lastChild : body).append(h(opens === "item" ? "li.passage" : ".passage", null, this.text));
    }
    return this.text;
  }
}

// The lines of a list stand apart, so that they can be told from lines that wrap.
function words(text) {
  const lines = text.split(/(?<=\n)/);
  return h("span.words", null, lines.length > 1 ? lines.map((line) => h("span.line", null, line)) : text);
}

// Only for a sentence that the twin put together itself, from the owner's own addresses.
function linked(text) {
  return h("span.words", null, text.split(ADDRESS).map((part, index) => (index % 2 ? link(part, part) : part)));
}

function resetNote(t, resetsAt) {
  const moment = new Date(resetsAt);
  const seconds = (moment - Date.now()) / 1000;
  const clock = moment.toLocaleTimeString(t.language, { timeStyle: "short" });
  return seconds > 0 && h("p.note", null, t.resets.replace("{when}", `${fromNow(t, seconds)} (${clock})`));
}
