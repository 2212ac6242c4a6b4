// Keeps the preview up with the text.
const form = document.getElementById("editor");
let timer;
let newest = 0;

async function preview() {
  const asked = ++newest;
  const body = new FormData(form);
  body.set("_preview", "");
  const response = await fetch(form.action, { method: "POST", body });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("preview");
  if (!fresh || asked !== newest) return;
  const shown = document.getElementById("preview");
  const panels = fresh.querySelectorAll("details");
  shown.querySelectorAll("details").forEach((panel, index) => panels[index]?.toggleAttribute("open", panel.open));
  shown.replaceWith(fresh);
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(preview, 800);
});
