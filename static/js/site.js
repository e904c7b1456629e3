// What every page gets: local times with countdowns, copy buttons, a dice phrase, the service
// worker, and forms that are sent once, and stay on the page while there is no connection.

const language = document.documentElement.lang;
const timeZone = document.querySelector("meta[name=timezone]")?.content;
const clock = new Intl.DateTimeFormat(language, {
  weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZone,
});
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

function remaining(seconds) {
  const first = UNITS.findIndex(([, size]) => seconds >= size || size === 1);
  return UNITS.slice(first, first + 2).map(([unit, size]) => {
    const count = Math.floor(seconds / size);
    seconds -= count * size;
    return count.toLocaleString(language, { style: "unit", unit, unitDisplay: "narrow" });
  }).join(" ");
}

function showTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    let text = clock.format(moment);
    if ("countdown" in time.dataset) {
      text = `${remaining(Math.max(0, (moment - Date.now()) / 1000))} · ${text}`;
    }
    if (time.textContent !== text) time.textContent = text;
  }
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // The clipboard API is missing on plain HTTP.
  await navigator.clipboard?.writeText(source.value).catch(() => document.execCommand("copy"))
    ?? document.execCommand("copy");
  button.textContent = button.dataset.done;
}

function prepare() {
  showTimes();
  for (const button of document.querySelectorAll("[data-copy]")) {
    button.hidden = false;
    button.onclick = () => copy(button);
  }
  for (const input of document.querySelectorAll("[data-phrase]")) {
    const drawn = crypto.getRandomValues(new Uint32Array(2));
    input.defaultValue ||= Array.from(drawn, (number) => number.toString(36)).join("-");
  }
  if (document.querySelector("push-switch")) import("./push.js").catch(() => {});
  // Where the tabs do not fit, the open one must be among those in sight.
  for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
    tab.parentElement.scrollLeft = tab.offsetLeft - (tab.parentElement.clientWidth - tab.offsetWidth) / 2;
  }
}

// `navigator.onLine` is no guide: it is false on a laptop that serves the site to itself.
let mayBeOffline = false;
addEventListener("online", () => document.getElementById("not-sent")?.remove());

/** Asks the server first, since the browser's error page would lose what was typed.
 * @param {SubmitEvent} event */
async function holdWhileOffline(event) {
  const form = event.target;
  if (!mayBeOffline || event.defaultPrevented) return;
  event.preventDefault();
  const answers = await fetch("/static/icon.svg", { cache: "no-store" }).then(() => true, () => false);
  document.getElementById("not-sent")?.remove();
  if (answers) {
    mayBeOffline = false;
    form.requestSubmit(event.submitter);
    return;
  }
  const alert = Object.assign(document.createElement("p"), {
    id: "not-sent", className: "alert bad", role: "alert", textContent: document.body.dataset.notSent,
  });
  form.append(alert);
  alert.scrollIntoView({ block: "nearest" });
}

/** How long a page that is still here, after a download or Stop, holds back the same form. */
const RESEND_AFTER = 10_000;
let lastSent = null;

/** A second tap would repeat the request, and the browser would drop the first one's answer.
 * @param {SubmitEvent} event */
function sendOnce(event) {
  const { target: form, submitter, timeStamp } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const request = JSON.stringify([form.getAttribute("action"), submitter?.outerHTML, ...new FormData(form)]);
  if (request === lastSent?.request && timeStamp - lastSent.timeStamp < RESEND_AFTER) event.preventDefault();
  else lastSent = { request, timeStamp };
}

addEventListener("offline", () => { mayBeOffline = true; });
addEventListener("submit", holdWhileOffline);
addEventListener("submit", sendOnce);
addEventListener("pageshow", () => { lastSent = null; });
// Plain HTTP has no service workers, and a private window may refuse them.
navigator.serviceWorker?.register(`/service-worker.js?language=${language.replace("-", "_")}`).catch(() => {});
prepare();
setInterval(showTimes, 1000);
document.addEventListener("warpost:updated", prepare);
