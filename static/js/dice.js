// Recomputes a phase's dice from the values on the page, without asking the server.

const all = (selector) => [...document.querySelectorAll(selector)];
const printed = (id) => document.getElementById(id)?.textContent.trim();
const utf8 = (text) => new TextEncoder().encode(text);
const bytesOf = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
const hexOf = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");
const sha256 = async (bytes) => hexOf(await crypto.subtle.digest("SHA-256", bytes));

async function hmac(hexKey, text) {
  const key = await crypto.subtle.importKey("raw", bytesOf(hexKey), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return hexOf(await crypto.subtle.sign("HMAC", key, utf8(text)));
}

async function diceAgree(dice, key, salt) {
  const each = await Promise.all(dice.map(async (die) => {
    const digest = await hmac(key, `${salt}:${die.dataset.index}`);
    const value = 1n + BigInt(`0x${digest}`) % BigInt(die.dataset.sides);
    return die.dataset.agrees = String(value) === die.querySelector(".die").textContent;
  }));
  return each.every(Boolean);
}

async function findings() {
  const key = printed("key"), salt = printed("salt"), secret = printed("secret"), dice = all("#rolled li");
  const promised = document.getElementById("commitment").value.toLowerCase().replace(/\s/g, "");
  const phrases = all("[data-typed]").map((each) => each.textContent).join("\n").normalize("NFC");
  const found = {
    // A copy from a forum post may bring its label along.
    commitment: await sha256(bytesOf(key)) === promised.match(/[0-9a-f]{64,}/)?.[0],
    salt: await sha256(utf8(phrases)) === salt,
  };
  if (dice.length) found.dice = await diceAgree(dice, key, salt);
  if (secret) {
    found.secret = await sha256(bytesOf(secret)) === printed("game-commitment")
      && await hmac(secret, `dice:${document.getElementById("key").dataset.phase}`) === key;
  }
  return found;
}

function report(outcome, found = {}) {
  for (const each of all("[data-outcome]")) each.hidden = each.dataset.outcome !== outcome;
  for (const each of all("[data-check]")) {
    each.hidden = !(each.dataset.check in found);
    each.dataset.agrees = found[each.dataset.check];
  }
}

async function check() {
  // Browsers offer WebCrypto only over HTTPS and on localhost.
  if (!crypto.subtle) return report("unable");
  report(null);
  const found = await findings().catch(() => ({ commitment: false }));
  report(Object.values(found).every(Boolean) ? "good" : "bad", found);
}

for (const button of all("#check")) {
  button.hidden = false;
  button.addEventListener("click", check);
}
