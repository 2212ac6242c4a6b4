function feedbackBar(t, reply, reveal) {
  const said = h("small", { role: "status" });
  const thumbs = [true, false].map((helpful) => {
    const thumb = button(helpful ? "icon" : "icon.down", () => rate(helpful), icon("thumb"));
    return labelled(helpful ? t.helpful : t.unhelpful, thumb);
  });
  const field = h("input", { name: "comment", dir: "auto", maxlength: 2000, placeholder: t.comment, value: reply.comment });
  const commentForm = form(
    "form.comment",
    ({ comment }) => rate(false, comment),
    labelled(t.comment, field),
    h("button.outline", null, t.send),
  );
  const bar = h(".feedback", { "aria-live": "off" }, thumbs, said);
  const show = (helpful) => thumbs.forEach((thumb, down) => thumb.setAttribute("aria-pressed", helpful === !down));

  async function rate(helpful, comment) {
    try {
      await call("POST", "feedback", { turn: reply.turn, helpful, comment });
    } catch (error) {
      said.textContent = explain(t, error);
      return;
    }
    show(helpful);
    said.textContent = t.thanks;
    if (comment !== undefined) thumbs[1].focus();
    if (helpful || comment !== undefined) return commentForm.remove();
    bar.append(commentForm);
    reveal(commentForm);
  }

  show(reply.helpful);
  return bar;
}
