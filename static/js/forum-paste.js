// A copied page also carries its markup, which shows exactly who wrote what and what is quoted.
// It is kept beside the box, so that what is typed in the box adds to it.
const form = /** @type {HTMLFormElement} */ (document.getElementById("paste"));
const kept = /** @type {HTMLElement} */ (document.getElementById("pasted-page"));
const isForumPage = /class="[^"]*\b(postbody|post_body|postarea)\b/;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

function show() {
  kept.hidden = !field("html").value;
}

field("text").addEventListener("paste", (event) => {
  const markup = event.clipboardData?.getData("text/html") ?? "";
  if (!isForumPage.test(markup)) return;
  event.preventDefault();
  // Browsers copy every element's styles too, which is most of the size.
  const lean = markup.replace(/ style="[^"]*"/g, "");
  if (field("html").value.includes(lean)) return;
  field("html").value += lean;
  field("copied").value += `${event.clipboardData?.getData("text/plain")}\n`;
  show();
});

kept.querySelector("button")?.addEventListener("click", () => {
  field("html").value = field("copied").value = "";
  show();
});

addEventListener("pageshow", show);
