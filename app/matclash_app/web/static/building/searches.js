// @ts-check
// A build's searches: starting them, following them until they end, and the suggestions that one brings.

import { get, post, remove, tell } from "../api.js";
import { button, h, percent, put } from "../dom.js";
import { isUnfinished, progressOf } from "../own_decks/jobs.js";
import { rateWords, sentence, withoutFlags } from "../own_decks/words.js";
import { countIn, isSameDeck } from "./draft.js";

/**
 * @typedef {import("./draft.js").Counts} Counts
 * @typedef {import("../own_decks/words.js").Rate} Rate
 * @typedef {{key: string, group: string, name: string, counts: Counts, share?: number}} Rival
 * @typedef {{counts: Counts, against: Counts, against_name: string, deck: Counts, record: Rate, before: Rate | null}} Found
 * @typedef {import("../own_decks/reports.js").Job & Found} Search
 * @typedef {{searches: Record<string, Search | undefined>, rivals: Rival[]}} Standing
 * @typedef {ReturnType<typeof followSearches>} Searches
 */

const POLL_MS = 1000;

/**
 * @param {import("./draft.js").Draft} draft
 * @param {Standing} standing
 * @param {AbortSignal} signal
 */
export function followSearches(draft, standing, signal) {
  const path = `builds/${draft.build.id}`;
  /** @type {((standing: Standing) => void)[]} */
  const listeners = [];
  let [timer, asked] = [0, 0];
  /** @param {Error} error */
  const complain = (error) => void (signal.aborted || tell(error.message));

  function pollIfBusy() {
    clearTimeout(timer);
    if (Object.values(standing.searches).some((job) => job && isUnfinished(job))) timer = setTimeout(refresh, POLL_MS);
  }

  async function refresh() {
    const ticket = ++asked;
    const answer = await get(`${path}/searches`, signal).catch(complain);
    if (!answer || ticket !== asked) return;
    standing = answer;
    for (const listener of listeners) listener(standing);
    pollIfBusy();
  }

  /** @param {(standing: Standing) => void} listener Now, and whenever the server or the deck has news. */
  function watch(listener) {
    listeners.push(listener);
    draft.watch(() => listener(standing));
  }

  /** @type {(kind: string, request?: object) => Promise<void>} */
  async function start(kind, request = {}) {
    if (await draft.save()) await post(`${path}/${kind}`, request).then(refresh, complain);
  }

  /** @param {Search} job */
  const discard = (job) => remove(`jobs/${job.id}`).catch(complain).then(refresh);

  /**
   * Shows the search of that kind while it runs, and if it has failed.
   * @param {string} kind
   * @param {string} title
   */
  function progress(kind, title) {
    const element = h(".stack");
    let drawn = "";
    /** @type {(job: Search) => void} */
    let update = () => {};
    watch(({ searches }) => {
      const job = searches[kind];
      const key = job && job.state !== "done" ? `${job.id} ${isUnfinished(job)}` : "";
      if (drawn !== (drawn = key)) {
        const shown = job && isUnfinished(job) && progressOf(job, h("b", title), () => discard(job));
        put(element, shown ? shown.element : job?.state === "failed" && h("p.fault", `The search did not finish: ${withoutFlags(job.error)}`));
        if (shown) update = shown.update;
      }
      if (job && isUnfinished(job)) update(job);
    });
    return element;
  }

  pollIfBusy();
  return { watch, start, discard, refresh, progress };
}

/**
 * @param {import("./draft.js").Draft} draft
 * @param {Searches} searches
 * @param {() => Rival} rival
 */
export function suggestionsPanel(draft, searches, rival) {
  const { cards, why_off } = draft.build;
  if (why_off) return h("p.muted", sentence(why_off));
  const ask = button("", "", () => searches.start("suggest", { against: rival().key }));
  const result = h(".stack.suggestion", { role: "status" });
  let drawn = "";

  /**
   * @param {Search} job
   * @param {boolean} isCurrent
   */
  function suggestion(job, isCurrent) {
    const { counts, deck, record, before, against_name } = job;
    const dismiss = button(".quiet", "Dismiss", () => searches.discard(job));
    const steps = cards.map(({ key, label }) => ({ label, step: countIn(deck, key) - countIn(counts, key) }));
    const changes = [-1, 1].flatMap((sign) => steps.filter(({ step }) => step * sign > 0));
    if (!changes.length || (before && record.win_rate <= before.win_rate))
      return [h("p", `No swap did better against ${against_name}. Your deck wins ${rateWords(before ?? record)}.`), dismiss];
    const isClear = !before || record.interval[0] > before.interval[1];
    const items = changes.map(({ label, step }) => h("li", h(`b.${step > 0 ? "in" : "out"}`, step > 0 ? `+${step}` : `−${-step}`), label));
    const take = () => (draft.change({ counts: deck }), ask.focus());
    return [
      h("p", `Against ${against_name}, ${before ? "these swaps take it" : "with these cards it wins"} `, before && `from ${percent(before.win_rate)} to `, rateWords(record), "."),
      h("ul.changes", items),
      h("p.muted", "A bot played both decks.", !isClear && " A gain so small may be luck.", !isCurrent && " Your deck has changed since you asked."),
      h(".buttons", button(".primary", isCurrent ? (before ? "Make these swaps" : "Add these cards") : "Use that deck instead", take), dismiss),
    ];
  }

  searches.watch(({ searches: { suggest: job } }) => {
    const { counts, size } = draft.build;
    put(ask, draft.total < size ? "Suggest the rest" : "Suggest five swaps");
    ask.disabled = draft.excesses.length > 0 || Boolean(job && isUnfinished(job));
    const isCurrent = Boolean(job && isSameDeck(job.counts, counts));
    const isNews = job?.state === "done" && (isCurrent || !isSameDeck(job.deck, counts));
    if (drawn !== (drawn = isNews ? `${job.id} ${isCurrent}` : "")) put(result, isNews && suggestion(job, isCurrent));
  });
  return h(".stack", ask, searches.progress("suggest", "Trying cards"), result);
}
