// @ts-check
// Keeps an open table in touch with the server: for a friend's moves, another tab's, and an outage.

import { get } from "./api.js";

const PULSE_MS = 3000;

export const loadAgain = () => dispatchEvent(new Event("hashchange"));

/**
 * `onNews` gets each newer state of the table. With `hasEvents`, the server sends them at once.
 * @param {{id: string, hasEvents: boolean, version: () => number, onNews: (news: any) => void}} table
 * @param {AbortSignal} signal
 */
export function follow({ id, hasEvents, version, onNews }, signal) {
  /** @type {EventSource | null} */
  let events = null;

  // A browser has only six connections to a server, so a tab that is out of sight gives its own up.
  function listen() {
    if (document.hidden || signal.aborted) return events?.close();
    if (!hasEvents || (events && events.readyState !== EventSource.CLOSED)) return;
    events = new EventSource(`api/tables/${id}/events`);
    events.onmessage = ({ data }) => onNews(JSON.parse(data));
  }

  async function pulse() {
    try {
      // While the server is away, `get` says so.
      if (!document.hidden && (await get(`tables/${id}/version`, signal)).version > version())
        onNews(await get(`tables/${id}`, signal));
    } catch {
      if (!signal.aborted) loadAgain();
    }
    listen();
    if (!signal.aborted) setTimeout(pulse, PULSE_MS);
  }

  document.addEventListener("visibilitychange", listen, { signal });
  signal.addEventListener("abort", listen);
  listen();
  setTimeout(pulse, PULSE_MS);
}
