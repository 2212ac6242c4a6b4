class Chat {
  conversation = new Conversation(saved.conversation);
  status = h("p.status", { role: "status" });
  alert = h(".alert", { role: "alert" });

  constructor(t, welcome) {
    this.t = t;
    this.welcome = welcome;
    this.transcript = new Transcript(t);
    this.composer = new Composer(t, (message) => this.ask(message));
    const tool = (name, action) => button("tool", action, icon(name), t[name]);
    this.tools = [tool("restart", () => this.restart()), labelled(t.eraseLabel, tool("erase", () => this.askToErase()))];
    const legend = ["verified", "quoted", "notice"].map((kind) => h(`span.is-${kind}`, null, icon(kind), t[kind]));
    this.nodes = [
      h(".tools", null, tool("contact", () => this.openContact()), this.tools),
      this.transcript.node,
      h(".foot", null, this.status, this.alert, this.composer.node, h("p.legend", null, legend)),
    ];
    this.greet();
  }

  greet() {
    const suggest = (question) => button("outline", () => this.ask(question), question);
    const greeting = h(".welcome", null, h("p.words", null, this.welcome.greeting));
    this.suggestions = h(".suggestions", null, this.welcome.questions.map(suggest));
    greeting.append(this.suggestions);
    this.transcript.node.replaceChildren(greeting);
    this.contact = null;
    this.showStarted(false);
    this.dismiss();
    this.work();
  }

  showStarted(started) {
    this.suggestions.hidden = started;
    this.tools.forEach((tool) => (tool.hidden = !started));
  }

  // Says what the twin is doing; without a label, that it is free for a question.
  work(label) {
    this.busy = Boolean(label);
    if (this.status.textContent !== this.t[label]) this.status.textContent = this.t[label] ?? "";
    this.status.classList.toggle("busy", this.busy);
    this.composer.node.lastChild.setAttribute("aria-disabled", this.busy);
  }

  dismiss() {
    if (this.alert.matches(":focus-within")) this.focus();
    this.alert.replaceChildren();
  }

  focus() {
    this.composer.focus(this.transcript.node);
  }

  warn(error, retry) {
    this.dismiss();
    this.alert.append(h("p", null, explain(this.t, error)), button("outline", retry, this.t.retry));
  }

  async restore() {
    const { conversation, composer, t } = this;
    let turns;
    composer.changed();
    this.dismiss();
    this.work("recovering");
    try {
      turns = await conversation.turns();
    } catch (error) {
      this.work();
      return error.status === 404 ? this.forget() : this.warn(error, () => this.restore());
    }
    this.greet();
    conversation.turnCount = turns.length;
    const requests = saved.requests ?? [];
    const addRequests = (position) =>
      requests.filter(({ after }) => after === position).forEach((each) => this.transcript.add(requestCard(t, each)));
    addRequests(0);
    turns.forEach((reply, index) => {
      new Turn(this, reply.message).finish(reply);
      addRequests(index + 1);
    });
    this.showStarted(turns.length > 0);
    if (tab.pending) this.resume(tab.pending, turns);
  }

  resume(pending, turns) {
    if (replyTo(pending, turns)) {
      tab.pending = undefined;
      this.composer.clear(pending.message);
    } else if (Date.now() < pending.until) {
      this.ask(pending.message);
    } else {
      this.composer.text ||= pending.message;
    }
  }

  async ask(message) {
    if (this.busy) return;
    const { conversation, composer } = this;
    if (this.transcript.node.matches(":focus-within")) this.focus();
    composer.clear(message);
    this.dismiss();
    this.transcript.announce(true);
    this.unanswered?.node.remove();
    this.showStarted(true);
    this.work("working");
    const turn = (this.unanswered = new Turn(this, message));
    const report = (name, data) => {
      if (name === "sentence") turn.add(data);
      this.work({ start: "working", sentence: "checking", tool: data?.name }[name] ?? name);
    };
    try {
      const reply = await conversation.ask(message, report);
      if (conversation.left) return;
      this.unanswered = null;
      this.work();
      turn.finish(reply);
    } catch (error) {
      if (!conversation.left) this.failed(message, error);
    }
  }

  failed(message, error) {
    const askAnew = () => {
      this.forget();
      this.ask(message);
    };
    if (error.code === "no_such_conversation") return askAnew();
    this.work();
    this.composer.text ||= message;
    this.warn(error, error.code === "conversation_full" ? askAnew : () => this.ask(message));
  }

  openContact(question) {
    const { conversation, t } = this;
    const close = () => {
      this.contact?.remove();
      this.contact = null;
    };
    const onQueued = (queued) => {
      saved.requests = [...(saved.requests ?? []), { id: queued.id, after: conversation.turnCount }];
      close();
      this.transcript.add(requestCard(t, queued)).focus();
    };
    const onCancel = () => {
      close();
      this.focus();
    };
    this.contact ??= contactForm(t, { conversation, onQueued, onCancel });
    const { name, message } = this.contact.elements;
    if (question) message.defaultValue = question; // shown only while the visitor has not edited the field
    this.transcript.add(this.contact);
    name.focus({ preventScroll: true });
  }

  forget() {
    this.conversation.leave();
    this.conversation = new Conversation();
    this.greet();
  }

  restart() {
    this.forget();
    this.focus();
  }

  askToErase() {
    const { t } = this;
    const cancel = button("outline", () => this.dismiss(), t.cancel);
    const choices = h(".row", null, button("solid", () => this.erase(), t.erase), cancel);
    this.alert.replaceChildren(h("p", null, t.eraseAsk), choices);
    cancel.focus();
  }

  async erase() {
    try {
      await this.conversation.erase();
    } catch (error) {
      return this.warn(error, () => this.erase());
    }
    this.composer.text = "";
    this.restart();
    this.status.textContent = this.t.erased;
  }
}
