// The switch that turns this device's notices on and off.

/** @typedef {"on" | "off" | "failed" | "blocked" | "install" | "unsupported"} State */
/** @typedef {{ key: string, on: boolean, endpoint: string | null, language: string | null }} Saved */

const DECLINED = "warpost-device:no-push";
const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
// Only Apple's phones and tablets have this property. They push only to an installed site.
const needsInstalling =
  isSecureContext && Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;

/** @param {string} url @param {string} method @param {object} [body] */
async function call(url, method, body) {
  const token = document.querySelector("meta[name=csrf]")?.getAttribute("content") ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRF-Token": token };
  const answer = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${url} answered ${answer.status}`);
  return answer;
}

/** The browser's subscription, made anew if it has none for this key. @param {string} key */
async function subscriptionFor(key) {
  const text = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (old && oldKey.join() === bytes.join()) return old;
  await old?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
}

/** Browsers renew their subscriptions unasked, so the server is told of any difference.
 * @param {string} url @param {boolean} turnsOn @returns {Promise<State>} */
async function synchronize(url, turnsOn) {
  /** @type {Saved} */
  const saved = await (await call(url, "GET")).json();
  if (!saved.on && !turnsOn) return "off";
  const subscription = await subscriptionFor(saved.key);
  const language = document.documentElement.lang.replace("-", "_");
  if (subscription.endpoint !== saved.endpoint || language !== saved.language) {
    await call(url, "PUT", subscription.toJSON());
  }
  return "on";
}

/** @param {string} url @param {boolean} turnsOn @returns {Promise<State>} */
async function stateOf(url, turnsOn) {
  if (!canPush) return needsInstalling ? "install" : "unsupported";
  // Safari asks only during a tap, so this comes before any request.
  const permission = turnsOn ? await Notification.requestPermission() : Notification.permission;
  if (permission === "granted") return synchronize(url, turnsOn);
  return permission === "denied" ? "blocked" : "off";
}

/** @param {boolean} [declines] */
function isDeclined(declines) {
  try {
    if (declines) localStorage.setItem(DECLINED, "true");
    return localStorage.getItem(DECLINED) !== null;
  } catch {
    // Where a refusal cannot be remembered, the offer would never go away.
    return true;
  }
}

/** Shared, so that a switch that a refresh of the page replaces asks nothing again.
 * @type {Promise<State> | undefined} */
let known;

class PushSwitch extends HTMLElement {
  connectedCallback() {
    for (const button of this.querySelectorAll("button")) {
      button.onclick = () => this.#press(button);
    }
    known ??= stateOf(this.dataset.url ?? "", false);
    known.then(
      (state) => this.#show(state, false),
      () => this.#show("failed", false),
    );
  }

  /** @param {HTMLButtonElement} button */
  async #press(button) {
    const url = this.dataset.url ?? "";
    if (button.name !== "on") isDeclined(true);
    if (button.name === "dismiss") {
      this.hidden = true;
      return;
    }
    button.disabled = true;
    known = button.name === "on" ? stateOf(url, true) : call(url, "DELETE").then(() => "off");
    this.#show(await known.catch(() => "failed"), true);
    button.disabled = false;
  }

  /** @param {State} state @param {boolean} wasPressed */
  #show(state, wasPressed) {
    const isOpen = ["off", "install"].includes(state) && !isDeclined();
    this.dataset.state = state;
    this.hidden = "offer" in this.dataset && !isOpen && !wasPressed;
    for (const part of this.querySelectorAll("[data-when]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-when")?.split(" ").includes(state));
    }
  }
}

customElements.define("push-switch", PushSwitch);
