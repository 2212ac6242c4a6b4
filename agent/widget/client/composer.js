// The field for a question or a job advertisement. What is typed survives a reload.
class Composer {
  constructor(t, ask) {
    this.t = t;
    const onkeydown = (event) => {
      // Safari ends a composition before its Enter arrives, and only the key code 229 tells.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
      event.preventDefault();
      this.node.requestSubmit();
    };
    const attributes = { dir: "auto", enterkeyhint: "send", onkeydown, oninput: () => this.changed() };
    this.field = h("textarea", attributes);
    this.match = labelled(t.match, button("icon", () => this.expectAdvertisement(!tab.advertisement), icon("match")));
    this.send = labelled(t.send, h("button.solid.icon", null, icon("send")));
    const submit = () => this.text && ask({ message: this.text, route: tab.advertisement ? "match" : "chat" });
    this.node = form("form.composer", submit, this.field, this.match, this.send);
  }

  expectAdvertisement(on) {
    tab.advertisement = on;
    this.changed();
    this.field.focus({ preventScroll: true });
  }

  get text() {
    return this.field.value.trim();
  }

  set text(value) {
    this.field.value = value;
    this.changed();
  }

  // These two leave a next question alone that the visitor has begun to type.
  clear(message) {
    if (this.text && this.text !== message) return;
    tab.advertisement = false;
    this.text = "";
  }

  offer({ message, route }) {
    if (this.text) return;
    tab.advertisement = route === "match";
    this.text = message;
  }

  changed() {
    const { field, t } = this;
    const isAdvertisement = Boolean(tab.advertisement);
    field.placeholder = field.ariaLabel = isAdvertisement ? t.advertisement : t.question;
    field.rows = isAdvertisement ? 3 : 1;
    this.match.ariaPressed = isAdvertisement;
    tab.draft = field.value;
    field.style.height = "";
    if (field.value) field.style.height = `${field.scrollHeight}px`;
  }

  // On a touch screen, focus in the field would raise the keyboard over the answer.
  focus(onTouch) {
    (matchMedia("(pointer: coarse)").matches ? onTouch : this.field)?.focus({ preventScroll: true });
  }
}
