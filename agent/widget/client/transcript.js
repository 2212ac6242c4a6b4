// The scrolling part of the chat. It scrolls only itself, never the host page.
class Transcript {
  constructor(t) {
    this.node = h(".log", { role: "log", tabindex: 0, "aria-label": t.log });
    this.announce(false);
    let height = 0;
    // When a keyboard opens, what stood at the bottom stays in view.
    new ResizeObserver(() => {
      if (this.node.clientHeight) this.node.scrollTop += Math.max(0, height - this.node.clientHeight);
      height = this.node.clientHeight;
      this.node.querySelector("input:focus, textarea:focus")?.scrollIntoView({ block: "nearest" });
    }).observe(this.node);
  }

  // Screen readers read out new answers, but not a whole conversation that is restored.
  announce(on) {
    this.node.setAttribute("aria-live", on ? "polite" : "off");
  }

  add(node) {
    this.node.append(node);
    this.reveal(node);
    return node;
  }

  // Shows as much of the node as fits, from its start.
  reveal = (node) => {
    const box = node.getBoundingClientRect();
    const view = this.node.getBoundingClientRect();
    this.node.scrollTop += Math.max(0, Math.min(box.bottom - view.bottom + 16, box.top - view.top - 8));
  };

  // The same, unless the visitor has scrolled back to read something else.
  follow(node) {
    if (node.getBoundingClientRect().top < this.node.getBoundingClientRect().bottom) this.reveal(node);
  }
}
