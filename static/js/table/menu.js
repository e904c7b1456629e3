// Folds the game's other pages and the site's links into a menu.

const menu = /** @type {HTMLDialogElement} */ (document.getElementById("menu"));

for (const part of [".game-name", "main > .tabs", ".masthead", "body > footer"]) {
  menu.append(...document.querySelectorAll(part));
}
document.getElementById("menu-button")?.addEventListener("click", () => menu.showModal());
// A click on the backdrop has the dialog as its target.
menu.addEventListener("click", (event) => {
  if (event.target === menu && event.clientX > menu.offsetWidth) menu.close();
});
addEventListener("pagehide", () => menu.close());
