const PHONE = matchMedia("(max-width: 520px), (max-height: 480px)");

// On a phone the chat covers the page, so it takes a place in the history, and Back closes it.
function launcherFor(panel, head, chat) {
  const { t } = chat;
  const inHistory = () => history.state?.twinChat;
  let restored;
  const show = () => {
    if (PHONE.matches) panel.showModal();
    else panel.open = true;
    tab.open = true;
    restored ??= chat.restore();
  };
  const hide = () => {
    if (!panel.open) return;
    panel.close();
    tab.open = false;
    launcher.focus();
    if (inHistory()) history.back();
  };
  const open = () => {
    if (PHONE.matches && !inHistory()) history.pushState({ ...history.state, twinChat: true }, "");
    show();
    chat.focus();
  };
  const launcher = button("solid.launcher", open, icon("chat"), h("span", null, t.title));
  launcher.setAttribute("aria-haspopup", "dialog");
  panel.setAttribute("aria-label", t.title);
  panel.addEventListener("cancel", hide);
  panel.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && hide());
  addEventListener("popstate", () => (inHistory() ? panel.open || show() : panel.matches(":modal") && hide()));
  head.append(labelled(t.close, button("icon", hide, icon("close"))));
  if (PHONE.matches ? inHistory() : tab.open) show();
  return launcher;
}
