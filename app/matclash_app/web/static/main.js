// The address says what is shown, so a reload or the back button loses nothing.

import { behindCurtain, clearNotice, get, tell } from "./api.js";
import { showBuild } from "./building/builder.js";
import { showBuilds } from "./building/start.js";
import { put } from "./dom.js";
import { showInvitation } from "./friends.js";
import { watchGestures } from "./gestures.js";
import { showLesson } from "./learning/lesson.js";
import { showPuzzle } from "./learning/puzzle.js";
import { showPuzzles } from "./learning/puzzle_list.js";
import { showLobby } from "./lobby.js";
import { showDeck } from "./own_decks/deck.js";
import { showDecks } from "./own_decks/decks.js";
import { showGame } from "./play.js";
import { showReview } from "./review.js";
import { DESIGNS } from "./tables/designs.js";
import { showWatched } from "./watching.js";

const ADDRESS = /^#(table|review|decks|deck|builds|build|lessons|puzzles)\/([\w-]+)(?:\/(\d+)\/([01])|\/([\w-]+))?$/;
const page = document.getElementById("page");
let visit = new AbortController();

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [, place, id, move, side, key] = location.hash.match(ADDRESS) ?? [];
  document.querySelector("dialog")?.close();
  clearNotice();
  page.inert = true;
  try {
    const screen = await show(place, id, signal, key, { move, side });
    if (signal.aborted) return;
    put(page, screen.element);
    page.inert = false;
    scrollTo(0, 0);
    screen.start?.();
    // So that the arrow keys work at once at a table that was reached by the mouse.
    page.querySelector(".prompt")?.focus({ preventScroll: true });
  } catch (error) {
    if (signal.aborted) return;
    if (!error.status || !place) return tell(error.message, route);
    history.replaceState(null, "", place === "review" && error.status === 403 ? `#table/${id}` : "#");
    await route();
    tell(error.message);
  }
}

async function show(place, id, signal, key, opening) {
  if (!place) return showLobby(signal);
  if (place === "lessons") return key ? showLesson(id, key, signal) : showLobby(signal);
  if (place === "puzzles") return key ? showPuzzle(id, key, signal) : showPuzzles(id, signal);
  if (place === "decks") return showDecks(id, signal);
  if (place === "deck") return showDeck(id, DESIGNS, signal);
  if (place === "builds") return showBuilds(id, key, signal);
  if (place === "build") return showBuild(id, key, DESIGNS, signal);
  const table = await behindCurtain(get(`tables/${id}`, signal));
  if (table.invitation) return showInvitation(id, table.invitation);
  return screenFor(place, table.about)(table, DESIGNS[table.about.table], signal, opening);
}

function screenFor(place, { is_replay, person, company }) {
  if (place === "review" || is_replay || (person === null && company === "link")) return showReview;
  return person === null && !company ? showWatched : showGame;
}

watchGestures();
addEventListener("hashchange", route);
route();
