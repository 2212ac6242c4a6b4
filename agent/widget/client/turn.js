// A question with its answer, and whatever the outcome offers next.
class Turn {
  constructor(chat, message) {
    const { t, transcript } = chat;
    this.chat = chat;
    this.answer = new Answer(t, transcript.reveal);
    this.asked = h("span.words", { dir: "auto" }, message);
    const question = h("p.question", null, h("span.unseen", null, `${t.you} `), this.asked);
    this.node = transcript.add(h(".turn", null, question, this.answer.node));
  }

  add(sentence) {
    this.answer.add(sentence);
    this.chat.transcript.follow(this.node);
  }

  finish(reply) {
    const { chat } = this;
    const { t, transcript } = chat;
    if (reply.reason === "sensitive") this.asked.textContent = reply.message;
    this.answer.node.lang = reply.language;
    reply.sentences.slice(this.answer.count).forEach((sentence) => this.answer.add(sentence));
    const question = reply.outcome === "conversational" ? "" : reply.message;
    const offers = [
      reply.resets_at && resetNote(t, reply.resets_at),
      reply.outcome === "unavailable" && button("outline", () => chat.ask(reply.message), t.retry),
      (reply.offers_contact || reply.resets_at) &&
        button("outline", () => chat.openContact(question), icon("contact"), t.leave),
      reply.approval && requestCard(t, reply.approval),
      feedbackBar(t, reply, transcript.reveal),
    ];
    this.node.append(...offers.filter(Boolean));
    transcript.follow(this.node);
  }
}
