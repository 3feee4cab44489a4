// The address says what is shown, so a reload or the back button loses nothing.

import { behindCurtain, clearNotice, get, tell } from "./api.js";
import { put } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { showLobby } from "./lobby.js";
import { showDeck } from "./own_decks/deck.js";
import { showDecks } from "./own_decks/decks.js";
import { showGame } from "./play.js";
import { showReview } from "./review.js";
// All at once: a browser never tries again a module that it failed to load.
import * as grapple from "./tables/grapple.js";
import * as mat_clash from "./tables/mat_clash.js";
import * as plain from "./tables/plain.js";
import * as scraplords from "./tables/scraplords.js";
import * as scuffle from "./tables/scuffle.js";

const DESIGNS = { grapple, mat_clash, plain, scraplords, scuffle };
const ADDRESS = /^#(table|review|decks|deck)\/([\w-]+)(?:\/(\d+)\/([01]))?$/;
const page = document.getElementById("page");
let visit = new AbortController();

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [, place, id, move, side] = location.hash.match(ADDRESS) ?? [];
  document.querySelector("dialog")?.close();
  clearNotice();
  page.inert = true;
  try {
    const screen = await show(place, id, signal, { move, side });
    if (signal.aborted) return;
    put(page, screen.element);
    page.inert = false;
    scrollTo(0, 0);
    screen.start?.();
  } catch (error) {
    if (signal.aborted) return;
    if (!error.status || !place) return tell(error.message, route);
    history.replaceState(null, "", place === "review" && error.status === 403 ? `#table/${id}` : "#");
    await route();
    tell(error.message);
  }
}

async function show(place, id, signal, opening) {
  if (!place) return showLobby(signal);
  if (place === "decks") return showDecks(id, signal);
  if (place === "deck") return showDeck(id, DESIGNS, signal);
  const table = await behindCurtain(get(`tables/${id}`, signal));
  const showTable = place === "review" || table.about.is_replay ? showReview : showGame;
  return showTable(table, DESIGNS[table.about.table], signal, opening);
}

watchGestures();
addEventListener("hashchange", route);
route();
