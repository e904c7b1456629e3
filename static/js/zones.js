// Puts the browser's time zone first in each list of zones, and chooses it for a new game.

const own = Intl.DateTimeFormat().resolvedOptions().timeZone;

/**
 * A browser may know a zone by an older name, such as Asia/Calcutta.
 * @param {HTMLOptionElement} option
 */
function isOwnByAnotherName(option) {
  try {
    return (
      new Intl.DateTimeFormat("en", { timeZone: option.value }).resolvedOptions().timeZone === own
    );
  } catch {
    return false;
  }
}

/** @param {HTMLSelectElement} select */
function startAtOwnZone(select) {
  const options = [...select.options];
  const option = options.find(({ value }) => value === own) ?? options.find(isOwnByAnotherName);
  if (!option || option === options[0]) return;
  const chosen = select.value;
  select.prepend(option);
  select.value = chosen;
  const suggested = select.form?.elements.namedItem("suggested_zone");
  if (suggested instanceof HTMLInputElement && !chosen && !suggested.value) {
    select.value = option.value;
    suggested.value = option.value;
  }
}

function prepare() {
  for (const select of document.querySelectorAll("select[data-zones]")) {
    if (select instanceof HTMLSelectElement) startAtOwnZone(select);
  }
}

prepare();
document.addEventListener("warpost:updated", prepare);
