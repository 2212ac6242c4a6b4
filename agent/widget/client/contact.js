const STATUS_POLL_MS = 4000;
const FINAL_STATUSES = ["done", "rejected", "expired", "gone"];

function contactForm(t, { conversation, onQueued, onCancel }) {
  const fields = {
    name: h("input", { maxlength: 120, autocomplete: "name" }),
    email: h("input", { maxlength: 254, autocomplete: "email", type: "email" }),
    message: h("textarea", { maxlength: LONGEST_MESSAGE, rows: 3 }),
  };
  const problem = h("p.problem", { role: "alert" });
  let sending = false;

  async function submit(details) {
    if (sending) return;
    sending = true;
    problem.textContent = "";
    try {
      onQueued(await call("POST", "contact", { ...details, conversation: conversation.id }));
    } catch (error) {
      problem.textContent = explain(t, error);
      const faulty = Object.keys(error.fields ?? {});
      for (const [name, field] of Object.entries(fields)) field.setAttribute("aria-invalid", faulty.includes(name));
      fields[faulty[0]]?.focus();
    }
    sending = false;
  }

  return form(
    "form.card.contact",
    submit,
    h("b", null, t.leave),
    Object.entries(fields).map(([name, field]) =>
      h("label", null, t[name], Object.assign(field, { name, required: true })),
    ),
    h("small", null, t.privacy),
    problem,
    h(".row", null, h("button.solid", null, t.send), button("outline", onCancel, t.cancel)),
  );
}

// Follows a request's status for as long as the card can be seen and the status can change.
function requestCard(t, { id, status }) {
  const line = h("p", { role: "status" }, t.request[status] ?? "…");
  const card = h(".card.request", { tabindex: -1 }, icon("contact"), h("", null, h("b", null, t.message), line));

  async function refresh() {
    if (!card.isConnected) return;
    if (card.offsetParent && !document.hidden) {
      const now = await call("GET", `contact/${id}`).catch((error) => ({ status: error.status === 404 && "gone" }));
      if (now.status && now.status !== status) line.textContent = t.request[(status = now.status)];
    }
    if (!FINAL_STATUSES.includes(status)) setTimeout(refresh, STATUS_POLL_MS);
  }

  setTimeout(refresh, status ? STATUS_POLL_MS : 0);
  return card;
}
