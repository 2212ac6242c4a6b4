// The field for the question. What is typed survives a reload.
class Composer {
  constructor(t, send) {
    const onkeydown = (event) => {
      // Safari ends a composition before its Enter arrives, and only the key code 229 tells.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
      event.preventDefault();
      this.node.requestSubmit();
    };
    const attributes = { rows: 1, dir: "auto", enterkeyhint: "send", placeholder: t.question, "aria-label": t.question };
    this.field = h("textarea", { ...attributes, onkeydown, oninput: () => this.changed() }, tab.draft);
    const submit = () => this.text && send(this.text);
    this.node = form("form.composer", submit, this.field, labelled(t.send, h("button.solid.icon", null, icon("send"))));
  }

  get text() {
    return this.field.value.trim();
  }

  set text(value) {
    this.field.value = value;
    this.changed();
  }

  // Leaves a next question alone that the visitor has begun to type.
  clear(message) {
    if (this.text === message) this.text = "";
  }

  changed() {
    const { style, value } = this.field;
    tab.draft = value;
    style.height = "";
    if (value) style.height = `${this.field.scrollHeight}px`;
  }

  // On a touch screen, focus in the field would raise the keyboard over the answer.
  focus(onTouch) {
    (matchMedia("(pointer: coarse)").matches ? onTouch : this.field)?.focus({ preventScroll: true });
  }
}
