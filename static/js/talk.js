// An open conversation: new messages appear, a draft is kept, and Ctrl+Enter sends.

import { takeRegions, watch } from "./orders/updates.js";

let { game, mark, thread } = document.getElementById("talk").dataset;
const box = document.querySelector("#write textarea");

async function readThread() {
  try {
    const answer = await fetch(thread + location.search, { cache: "no-store" });
    return answer.ok && new DOMParser().parseFromString(await answer.text(), "text/html");
  } catch {
    return null;
  }
}

watch(game, async (pulse) => {
  const page = pulse.ok && pulse.body.mark !== mark && await readThread();
  if (page && takeRegions(page)) mark = page.getElementById("talk").dataset.mark;
}, () => 5);

if (box) {
  const draft = `draft:${document.querySelector(".own-name")?.textContent}:${thread}`;
  box.value ||= sessionStorage.getItem(draft) ?? "";
  const keep = () => sessionStorage.setItem(draft, box.value);
  // On a slow connection, typing may begin before this script has loaded.
  keep();
  box.addEventListener("input", keep);
  box.form.addEventListener("submit", () => sessionStorage.removeItem(draft));
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.form.requestSubmit();
  });
}
