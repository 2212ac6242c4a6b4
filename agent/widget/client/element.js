// <twin-chat> stands in the page; mode="page" fills the window and mode="floating" waits behind a button.
class TwinChat extends HTMLElement {
  connectedCallback() {
    if (this.shadowRoot) return;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = [sheet];
    this.root = h("section.root");
    this.shadowRoot.append(this.root);
    // To the host, keys seem to be pressed outside any field, which would set off its shortcuts.
    for (const type of ["keydown", "keypress", "keyup"]) this.root.addEventListener(type, (e) => e.stopPropagation());
    this.load();
  }

  async load() {
    const mode = this.getAttribute("mode");
    try {
      this.build(mode, await call("GET", `widget?lang=${wantedLanguages(this)}`));
    } catch (error) {
      console.warn(`twin: is ${ORIGIN} running, with ${location.origin} in TWIN_ALLOWED_ORIGINS?`, error);
      if (mode === "floating") return;
      const { language, problem, retry } = UNREACHABLE;
      const again = button("outline", () => this.load(), retry);
      this.root.replaceChildren(h(".alert", { role: "alert", lang: language }, h("p", null, problem), again));
    }
  }

  build(mode, appearance) {
    const { root } = this;
    const t = textsOf(appearance);
    Object.assign(root, { lang: t.language, dir: t.direction });
    const chat = new Chat(t, appearance);
    for (const [name, colour] of Object.entries(appearance.colours)) root.style.setProperty(`--${name}`, colour);
    root.setAttribute("aria-label", t.title);
    const title = h("", null, h(mode === "page" ? "h1" : "h2", null, t.title), h("small", null, t.subtitle));
    const head = h(".head", null, h(".badge", null, icon("chat")), title);
    const panel = h(mode === "floating" ? "dialog.panel" : ".panel", null, head, chat.nodes);
    root.replaceChildren(panel);
    if (mode) fitToKeyboard(panel);
    if (mode === "page") {
      document.title = t.title;
      chat.composer.focus();
    }
    if (mode === "floating") root.append(launcherFor(panel, head, chat));
    else chat.restore();
  }
}

// A phone's keyboard covers the window without resizing it.
function fitToKeyboard({ style }) {
  const fit = () => {
    const { height, offsetTop, scale } = visualViewport;
    if (scale > 1.01) return; // the visitor is zooming in
    style.setProperty("--height", `${height}px`);
    style.setProperty("--top", `${offsetTop}px`);
  };
  visualViewport.addEventListener("resize", fit);
  visualViewport.addEventListener("scroll", fit);
  fit();
}

function start() {
  if (!customElements.get("twin-chat")) customElements.define("twin-chat", TwinChat);
  if (document.querySelector("twin-chat") || SCRIPT.dataset.launcher === "off") return;
  const { lang, theme } = SCRIPT.dataset;
  document.body.append(h("twin-chat", { mode: "floating", lang, theme }));
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
