// Turns the game page into one screen.

import "./menu.js";
import "./sheet.js";

// A phone's keyboard covers the page without resizing it, so the page takes the height that is left.
visualViewport?.addEventListener("resize", () => {
  if (visualViewport?.scale !== 1) return;
  const isCovered = visualViewport.height < document.documentElement.clientHeight - 1;
  document.body.style.height = isCovered ? `${visualViewport.height}px` : "";
  scrollTo(0, 0);
});
