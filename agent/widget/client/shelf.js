// A conversation belongs to one tab. Those that no tab shows lie on the shelf, where Erase reaches them.
// `saved.conversation` is the one that was on screen when its tab closed, and the next new tab goes on with it.
const shelf = {
  all: () => saved.shelved ?? [],

  put(id) {
    if (id) saved.shelved = [...new Set([...shelf.all(), id])];
  },

  take(id) {
    if (!id) return;
    saved.shelved = shelf.all().filter((other) => other !== id);
    if (saved.conversation === id) saved.conversation = undefined;
  },

  forThisTab() {
    if (tab.conversation === undefined) tab.conversation = saved.conversation ?? null;
    shelf.take(tab.conversation);
    return tab.conversation;
  },

  async erase() {
    // A question that is still on its way would start its conversation after the erasure.
    await Promise.allSettled(onTheirWay);
    for (const id of shelf.all()) {
      await call("DELETE", `conversations/${id}`).catch(unlessGone);
      shelf.take(id);
    }
  },
};

shelf.take(tab.conversation);
addEventListener("pageshow", () => shelf.take(tab.conversation));
addEventListener("pagehide", () => {
  if (tab.conversation) shelf.put((saved.conversation = tab.conversation));
});
