// Talking to the server, and telling the person when that is slow or fails.

import { button, h, put } from "./dom.js";

const PATIENCE_MS = 700;
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [250, 2000];
// From a server that is closing, or from a proxy in front of one that is gone.
const AWAY_STATUSES = [502, 503, 504];
const AWAY = "The server does not answer. Is “matclash serve” still running?";

export async function send(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (!response || response.ok || AWAY_STATUSES.includes(response.status))
    throw Object.assign(new Error(AWAY), { isAway: true });
  const reason = answer?.error ?? `the server failed (${response.status})`;
  throw Object.assign(new Error(reason[0].toUpperCase() + reason.slice(1)), { status: response.status });
}

const connection = document.getElementById("connection");

/** While the server is away, this says so and tries again, until `signal` calls it off. */
export async function get(path, signal) {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    try {
      const answer = await send(path, { signal });
      put(connection);
      return answer;
    } catch (error) {
      if (signal.aborted) throw error;
      if (!error.isAway) throw (put(connection), error);
      if (!connection.textContent) put(connection, "Reconnecting… Is “matclash serve” running?");
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}

/** @type {(path: string, body?: object, signal?: AbortSignal | null) => Promise<any>} */
export function post(path, body = {}, signal = null) {
  const headers = { "content-type": "application/json" };
  return send(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}
export const upload = (file) => send("replays", { method: "POST", body: file });
export const remove = (path) => send(path, { method: "DELETE" });

const notice = document.getElementById("notice");
export const clearNotice = () => put(notice);

/**
 * Returns the notice, which can be removed when it no longer holds.
 * @param {string} text
 * @param {(() => unknown) | null} [retry]
 */
export function tell(text, retry = null) {
  const again = retry && button("", "Try again", () => (clearNotice(), retry()));
  const element = h(".notice", h("span", text), again, button(".quiet", "Dismiss", clearNotice));
  put(notice, element);
  return element;
}

/** Wait for a table, and say why if that takes long. */
export async function behindCurtain(request) {
  const curtain = h(
    ".curtain",
    { role: "status" },
    h(".spinner"),
    h("h2", "Rolling out the mat"),
    h(
      "p",
      "The first time that a game is played here, its rules are compiled. That can take a minute, and happens once.",
    ),
  );
  const timer = setTimeout(() => connection.textContent || document.body.append(curtain), PATIENCE_MS);
  try {
    return await request;
  } finally {
    clearTimeout(timer);
    curtain.remove();
  }
}

let isOpening = false;

/** Ask for a new table, once however often it is clicked, and go to it. `opening` ends a review's address. */
export async function openTable(request, opening = "") {
  if (isOpening) return;
  isOpening = true;
  try {
    const table = await behindCurtain(request());
    location.hash = `${table.about.is_replay ? "review" : "table"}/${table.id}${opening}`;
  } catch (error) {
    tell(error.message);
  } finally {
    isOpening = false;
  }
}

/** Download the replay. Returns whether the game now counts as practice. */
export async function saveReplay(id) {
  const { file, text, practice } = await post(`tables/${id}/save`);
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  h("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return practice;
}
