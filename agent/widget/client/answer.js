// A reply's sentences. Each distinct passage gets a number, whose marker opens it below the sentence.
class Answer {
  node = h(".answer");
  passages = [];
  count = 0;

  constructor(t, reveal) {
    this.t = t;
    this.reveal = reveal;
  }

  add({ text, status, citations }) {
    const markers = citations.map((citation) => this.marker(citation, status));
    const last = this.node.lastChild;
    const block = status === "verified" && last?.matches(".verified") ? last : h(`.${status}`);
    if (status === "verified") {
      if (block !== last) block.append(h("p"));
      block.firstChild.append(words(text), ...markers, " ");
    } else if (status === "quoted") {
      block.append(...markers, h("blockquote", null, this.aside("quoted"), words(text)));
    } else {
      block.append(icon("notice"), h("p", null, this.aside("notice"), words(text)));
    }
    if (block !== last) this.node.append(block);
    this.count++;
  }

  aside(label) {
    return h("span.unseen", { lang: this.t.language }, `${this.t[label]}: `);
  }

  marker(citation, status) {
    const key = JSON.stringify(citation);
    const number = this.passages.indexOf(key) + 1 || this.passages.push(key);
    const name = `${this.t.source} ${number}: ${citation.title}`;
    const marker = button("marker", () => this.toggle(marker, citation, name), icon(status), `${number}`);
    marker.setAttribute("aria-expanded", false);
    if (status !== "quoted") return labelled(name, marker);
    // A quote may mislead alone: the lines of a CV do not name the employer, nor those of a post its year.
    const place = [citation.title, ...headings(citation).slice(-1), citation.date?.slice(0, 4)].filter(Boolean).join(" · ");
    marker.append(h("span", null, place));
    return labelled(`${this.t.source} ${number}: ${place}`, marker);
  }

  toggle(marker, citation, name) {
    const was = this.opened;
    was?.setAttribute("aria-expanded", false);
    this.source?.remove();
    this.opened = was === marker ? null : marker;
    if (!this.opened) return;
    marker.setAttribute("aria-expanded", true);
    this.source = sourceCard(this.t, citation, name);
    marker.closest(".verified, .quoted").append(this.source);
    this.reveal(this.source);
  }
}

// The lines of a list stand apart, so that they can be told from lines that wrap.
function words(text) {
  const lines = text.split(/(?<=\n)/);
  return h("span.words", { dir: "auto" }, lines.length > 1 ? lines.map((line) => h("span.line", null, line)) : text);
}

function headings({ title, section }) {
  return section.split(" / ").filter((heading) => heading && heading !== title);
}

function sourceCard(t, citation, name) {
  const { quote, url } = citation;
  const link = { href: url, target: "_blank", rel: "noopener noreferrer", lang: t.language };
  return h(
    "figure.source",
    null,
    h("figcaption", null, h("b", null, name), h("small", null, headings(citation).join(" / "))),
    h("blockquote", null, words(quote)),
    /^https?:\/\//i.test(url) && h("a", link, t.link),
  );
}

function resetNote(t, resetsAt) {
  const moment = new Date(resetsAt);
  const seconds = (moment - Date.now()) / 1000;
  const clock = moment.toLocaleTimeString(t.language, { timeStyle: "short" });
  return seconds > 0 && h("p.note", null, t.resets.replace("{when}", `${fromNow(t, seconds)} (${clock})`));
}
