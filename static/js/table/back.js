// The browser's Back closes an open dialog, such as a card or the menu, instead of leaving the game.
//
// The first dialog adds one entry to the history, and later ones use it again. Closing a dialog
// leaves it there, since `history.back()` would race with the player's next tap.

const openDialogs = () =>
  /** @type {HTMLDialogElement[]} */ ([...document.querySelectorAll("dialog[open]")]);
let isOnExtraEntry = history.state === "dialog";

new MutationObserver(() => {
  if (isOnExtraEntry || !openDialogs().length) return;
  history.replaceState("page", "");
  history.pushState("dialog", "");
  isOnExtraEntry = true;
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });

addEventListener("popstate", ({ state }) => {
  const wentBack = isOnExtraEntry && state === "page";
  isOnExtraEntry = state === "dialog";
  if (!wentBack) return;
  const dialogs = openDialogs();
  for (const dialog of dialogs) dialog.close();
  if (!dialogs.length) history.back();
});
