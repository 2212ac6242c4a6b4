// On every admin page. What is typed in a form marked `data-keep` stays in this tab until the server has it.
(() => {
  const { user, saved } = document.currentScript.dataset;
  const TOKEN = "csrfmiddlewaretoken";
  const PREFIX = "typed:";
  const keptKeys = () => Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
  const kept = (key) => JSON.parse(sessionStorage.getItem(key));

  // Logging in again, in any tab, replaces the token that this page was given.
  document.addEventListener("formdata", ({ formData }) => {
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
    if (token && formData.has(TOKEN)) formData.set(TOKEN, token[1]);
  });
  document.getElementById("logout-form")?.addEventListener("submit", () => {
    keptKeys().forEach((key) => sessionStorage.removeItem(key));
  });
  for (const key of keptKeys()) if (kept(key).id === saved) sessionStorage.removeItem(key);

  if (keptKeys().length) {
    document.getElementById("login-form")?.before(notice("What you typed is not saved yet. Log in, and it is back."));
  }
  const form = document.querySelector("form[data-keep]");
  if (form) keep(form, `${PREFIX}${user}:${new URL(form.action).pathname}`);

  function keep(form, key) {
    const fields = [...form.querySelectorAll(`:is(input, textarea)[name]:enabled:not([name=${TOKEN}])`)];
    const plain = (text) => text.replaceAll("\r\n", "\n").trim();
    let typed = null;
    let leaving = false;

    function remember() {
      typed = { id: String(Math.random()), values: Object.fromEntries(fields.map((each) => [each.name, each.value])) };
      try {
        sessionStorage.setItem(key, JSON.stringify(typed));
      } catch {
        sessionStorage.removeItem(key); // the storage is full, and older text must not come back
      }
    }

    function forget() {
      typed = null;
      sessionStorage.removeItem(key);
      history.replaceState(null, "");
    }

    // The hidden fields come back with the text. They name the version that it was based on.
    function bringBack({ values }) {
      const known = fields.filter((field) => field.name in values);
      if (known.every((each) => each.type === "hidden" || plain(each.value) === plain(values[each.name]))) {
        return forget();
      }
      for (const field of known) field.value = values[field.name];
      const message = notice("This is what you typed here earlier. It differs from what is saved now. ");
      const discard = Object.assign(document.createElement("button"), { className: "k-link", type: "button" });
      discard.textContent = "Discard it and show the saved text";
      discard.addEventListener("click", () => (forget(), location.reload()));
      message.append(discard);
      form.prepend(message);
      remember();
      addEventListener("load", () => form.dispatchEvent(new Event("input")));
    }

    form.addEventListener("input", remember);
    form.addEventListener("formdata", ({ formData }) => typed && formData.set("typing", typed.id));
    form.addEventListener("submit", () => {
      leaving = true;
      history.replaceState({ typed }, ""); // for the Back button
    });
    addEventListener("pageshow", () => (leaving = false));
    addEventListener("beforeunload", (event) => typed && !leaving && event.preventDefault());

    const earlier = kept(key) ?? history.state?.typed;
    if ("unsaved" in form.dataset) remember();
    else if (earlier) bringBack(earlier);
  }

  function notice(text) {
    return Object.assign(document.createElement("p"), { className: "k-card k-warning", role: "status", textContent: text });
  }
})();
