const LONGEST_MESSAGE = 8000;
const LONGEST_TURN_MS = 120000;
const RECOVERY_POLL_MS = 1500;

// The server's side of one conversation. `tab.pending` is the question whose reply has not arrived.
class Conversation {
  left = false;
  turnCount = 0;

  constructor(id) {
    this.id = id;
  }

  async turns() {
    return this.id ? (await call("GET", `conversations/${this.id}`)).turns : [];
  }

  async erase() {
    if (!this.id) return;
    await call("DELETE", `conversations/${this.id}`).catch((error) => {
      if (error.status !== 404) throw error;
    });
  }

  leave() {
    this.left = true;
    saved.conversation = saved.requests = tab.pending = undefined;
  }

  // Resolves to the reply. A turn runs on without its visitor, so a lost reply is fetched, not bought again.
  async ask(message, report) {
    if ([...message].length > LONGEST_MESSAGE) throw failure("too_long");
    const lost = tab.pending?.message === message && (await this.recover(report));
    const reply = lost || (await this.stream(message, report)) || (await this.recover(report));
    if (!reply) throw failure("offline");
    if (!this.left) tab.pending = undefined;
    this.turnCount++;
    return reply;
  }

  async stream(message, report) {
    if (this.left) return;
    const pending = (tab.pending = { message, position: this.turnCount });
    try {
      for await (const [name, data] of turnEvents({ message, conversation: this.id })) {
        if (this.left) return;
        if (name === "done") return data;
        if (name === "start") {
          this.id = saved.conversation = data.conversation;
          tab.pending = { ...pending, turn: data.turn, until: Date.now() + LONGEST_TURN_MS };
        }
        report(name, data);
      }
      if (!this.left) tab.pending = { ...tab.pending, until: 0 }; // the server gave up: look once, without waiting
    } catch (error) {
      if (error.code !== "offline") throw error;
    }
  }

  async recover(report) {
    while (!this.left) {
      const pending = tab.pending;
      report("recovering");
      const reply = replyTo(pending, await this.turns());
      if (reply || !(Date.now() < pending.until)) return reply;
      await new Promise((resolve) => setTimeout(resolve, RECOVERY_POLL_MS));
    }
  }
}

function replyTo({ turn, message, position }, turns) {
  return turns.find((reply, index) => (turn ? reply.turn === turn : index >= position && reply.message === message));
}
