const SLOW_MS = 7000;

// The line that says what the twin is doing, and the alert that says what went wrong.
class Status {
  line = h("p.status", { role: "status" });
  alert = h(".alert", { role: "alert" });

  constructor(t, composer, focus) {
    this.t = t;
    this.composer = composer;
    this.focus = focus;
  }

  // A new sentence shows that the answer is coming. No other step takes back the hint that it is slow.
  work(step) {
    if (!this.busy || step === "checking") {
      clearTimeout(this.timer);
      this.isSlow = false;
      this.timer = setTimeout(() => this.show("slow", (this.isSlow = true)), SLOW_MS);
    }
    if (!this.isSlow) this.show(step, true);
  }

  rest(said) {
    clearTimeout(this.timer);
    this.show(said, false);
  }

  show(step, busy) {
    const text = this.t.status[step] ?? "";
    this.busy = busy;
    if (this.line.textContent !== text) this.line.textContent = text;
    this.line.classList.toggle("busy", busy);
    this.composer.send.setAttribute("aria-disabled", busy);
  }

  dismiss() {
    if (this.alert.matches(":focus-within")) this.focus();
    this.alert.replaceChildren();
  }

  warn(text, retry) {
    this.dismiss();
    this.alert.append(h("p", null, text), retry ? button("outline", retry, this.t.retry) : "");
  }

  confirm(text, choice, action) {
    const cancel = button("outline", () => this.dismiss(), this.t.cancel);
    this.alert.replaceChildren(h("p", null, text), h(".row", null, button("solid", action, choice), cancel));
    cancel.focus();
  }
}
