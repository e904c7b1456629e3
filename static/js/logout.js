// After a logout, erases what the browser holds of that login: drafts, other tabs, and the pages
// that Back would restore from memory.

const ENDED = "warpost-device:ended:";
const account = document.querySelector("meta[name=account]")?.getAttribute("content");

/** Spares the device's preferences, and the drafts of seats that are still open by a link.
 * @param {string} ended */
function erase(ended) {
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) {
      const owner = /^warpost:(\d+):/.exec(key)?.[1] ?? ended;
      if (owner === ended && !key.startsWith("warpost-device:")) storage.removeItem(key);
    }
  }
}

function watch() {
  // The server sets this cookie as it ends a login.
  const ended = /(?:^|; )warpost_ended=(\d+)/.exec(document.cookie)?.[1];
  if (ended) {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
    document.cookie = "warpost_ended=; max-age=0; path=/";
    erase(ended);
    localStorage.setItem(ENDED + ended, String(Date.now()));
  }
  if (!account) return;
  const before = localStorage.getItem(ENDED + account);
  const leaveIfEnded = () => {
    if (localStorage.getItem(ENDED + account) === before) return;
    document.body.replaceChildren();
    erase(account);
    location.replace("/");
  };
  addEventListener("storage", leaveIfEnded);
  addEventListener("pageshow", leaveIfEnded);
}

try {
  watch();
} catch {
  // Storage is switched off, so it holds nothing. A restored page must ask the server again.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
