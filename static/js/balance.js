// Follows a balance test until it is over.

const partsOf = (page) => [...page.querySelectorAll("#trial [data-live]")];

async function follow() {
  const answer = document.hidden ? null : await fetch(location.pathname).catch(() => null);
  if (answer?.ok) {
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (!page.querySelector("#trial[data-under-way]")) return location.replace(location.pathname);
    const fresh = partsOf(page);
    partsOf(document).forEach((part, place) => part.replaceWith(fresh[place]));
  }
  setTimeout(follow, 2000);
}

setTimeout(follow, 2000);
