// Strings only ever become text nodes, so nothing that a visitor, document or model wrote can be HTML.
function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

// Someone's own words, which run in the direction of their script.
function own(selector, ...children) {
  return h(selector, { dir: "auto" }, ...children);
}

// The chat's words amid someone else's.
function label(t, selector, ...children) {
  return h(selector, { lang: t.language, dir: t.direction }, ...children);
}

const ICONS = {
  chat: "M4 4h16v12H10l-6 5zM9 10l2 2 4-4",
  close: "M6 6l12 12M18 6L6 18",
  send: "M12 19V5M6 11l6-6 6 6",
  contact: "M3 5h18v14H3zM3 7l9 6 9-6",
  restart: "M12 5v14M5 12h14",
  erase: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  verified: "M5 13l4 4L19 7",
  computed: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  match: "M3 8h18v12H3zM9 8V4h6v4M3 13h18",
  quoted: "M10 12H4V6h6v6q0 5-5 6M20 12h-6V6h6v6q0 5-5 6",
  notice: "M12 3a9 9 0 100 18 9 9 0 000-18M12 11v5M12 8v0",
  thumb: "M7 11v9H3v-9h4l4-8q4 0 2 7h8l-2 10H7",
};

function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", true);
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

function button(classes, onclick, ...children) {
  return h(`button.${classes}`, { type: "button", onclick }, ...children);
}

function labelled(label, node) {
  node.title = label;
  node.setAttribute("aria-label", label);
  return node;
}

function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)));
  };
  return h(selector, { onsubmit, novalidate: "", "aria-live": "off" }, ...children);
}
