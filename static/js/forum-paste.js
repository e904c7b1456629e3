// A copied page also carries its markup, which shows exactly who wrote what and what is quoted.
const form = document.getElementById("paste");
const isForumPage = /class="[^"]*\b(postbody|post_body|postarea)\b/;

form?.elements.text.addEventListener("input", (event) => {
  if (event.inputType !== "insertFromPaste") form.elements.html.value = "";
});

form?.elements.text.addEventListener("paste", (event) => {
  const { text, html } = form.elements;
  const markup = event.clipboardData.getData("text/html");
  const replacesAll = text.selectionEnd - text.selectionStart === text.value.length;
  const isWhole = isForumPage.test(markup) && (replacesAll || html.value);
  // Browsers copy every element's styles too, which is most of the size.
  const lean = markup.replace(/ style="[^"]*"/g, "");
  html.value = isWhole ? (replacesAll ? "" : html.value) + lean : "";
});
