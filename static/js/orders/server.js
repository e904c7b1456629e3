// Requests that never throw: status 0 means that no usable answer came.

const PATIENCE = 20_000;
const token = document.querySelector("meta[name=csrf]");

async function request(address, options, read) {
  try {
    const answer = await fetch(address, { ...options, cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
    if (answer.status >= 500 || answer.status === 429) return { ok: false, status: 0 };
    return { ok: answer.ok, status: answer.status, body: await read(answer) };
  } catch {
    return { ok: false, status: 0 };
  }
}

export async function call(method, game, path, body) {
  const send = () => request(`/api/v1/games/${game}/${path}${location.search}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRF-Token": token.content },
    body: body && JSON.stringify(body),
  }, (answer) => answer.json());
  const answer = await send();
  // Logging in again in another tab may have changed the token.
  return answer.status === 403 && await readPage(game) ? send() : answer;
}

/** The game's page as it now is, or null. `path` names another of its pages. */
export async function readPage(game, path = "") {
  const options = { headers: { "X-Refresh": "1" } };
  const answer = await request(`/games/${game}${path}${location.search}`, options, (page) => page.text());
  if (!answer.ok) return null;
  const page = new DOMParser().parseFromString(answer.body, "text/html");
  token.content = page.querySelector("meta[name=csrf]")?.content ?? token.content;
  return page;
}
