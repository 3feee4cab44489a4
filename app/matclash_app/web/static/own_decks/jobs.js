// @ts-check
// Starting a deck's audits, mends and searches, and following them until they end.

import { get, post, remove, tell } from "../api.js";
import { button, confirmDialog, counted, h, percent, put } from "../dom.js";
import { goalForm, goalWords } from "./goals.js";
import { metaControls, metaReport } from "./metagame.js";
import { auditReport, balanceReport } from "./reports.js";
import { sentence, timeOf, withoutFlags } from "./words.js";

/** @typedef {import("./reports.js").Job} Job */

const POLL_MS = 1000;
const TITLES = { audit: "Audit", balance: "Mend", meta: "Strongest decks" };

/** @param {Job} job */
export const isUnfinished = ({ state }) => state === "waiting" || state === "running";

/**
 * @param {import("./deck.js").Deck} deck
 * @param {Job[]} jobs
 * @param {(versions: import("./versions.js").Version[]) => void} onVersions
 * @param {AbortSignal} signal
 */
export function jobPanels(deck, jobs, onVersions, signal) {
  const path = `decks/${deck.id}`;
  const [testing, building] = [0, 1].map(() => ({ list: h(".stack"), refusal: h("div", { role: "status" }) }));
  /** @param {string} kind */
  const panelOf = (kind) => (kind === "meta" ? building : testing);
  /** @type {Map<string, ReturnType<typeof entry>>} */
  let entries = new Map();
  let [timer, asked] = [0, 0];
  /** @param {Error} error */
  const complain = (error) => void (signal.aborted || tell(error.message));

  /**
   * @param {Job[]} jobs
   * @param {import("./versions.js").Version[]} versions
   */
  function draw(jobs, versions) {
    onVersions(versions);
    // An entry stays in place while it can, or it would lose the focus, a press, or what is unfolded.
    const before = entries;
    entries = new Map(
      jobs.map((job) => {
        const key = `${job.id} ${isUnfinished(job)}`;
        const isNews = job === jobs.find(({ kind }) => kind === job.kind) || before.has(`${job.id} true`);
        const shown = before.get(key) ?? entry(job, deck, isNews, () => discard(job));
        shown.update(job);
        return [key, shown];
      }),
    );
    for (const { list } of [testing, building]) {
      const all = [...entries.values()].map(({ element }) => element);
      const elements = all.filter((_, at) => panelOf(jobs[at].kind).list === list);
      if (elements.length !== list.childElementCount || elements.some((each, at) => each !== list.children[at]))
        put(list, elements);
    }
    clearTimeout(timer);
    if (jobs.some(isUnfinished) || versions.some(({ is_busy }) => is_busy)) timer = setTimeout(refresh, POLL_MS);
  }

  async function refresh() {
    const ticket = ++asked;
    const answer = await get(`${path}/jobs`, signal).catch(complain);
    if (answer && ticket === asked) draw(answer.jobs, answer.versions);
  }

  /** @param {Job} job */
  function discard(job) {
    const action = () => remove(`jobs/${job.id}`).catch(complain).then(refresh);
    if (job.state !== "done") return action();
    const text = `${TITLES[job.kind]} of ${timeOf(job.created)}.${job.mended ? " The mended version stays." : ""}`;
    confirmDialog("Delete this report?", text, "Delete", action);
  }

  /**
   * @param {string} kind
   * @param {object} request
   */
  async function start(kind, request) {
    const { list, refusal } = panelOf(kind);
    put(refusal);
    try {
      await post(`${path}/${kind}`, request);
      await refresh();
      list.firstChild?.scrollIntoView({ block: "nearest" });
    } catch (error) {
      put(refusal, h("p.fault", /** @type {Error} */ (error).message));
    }
  }

  draw(jobs, deck.versions);
  const form = goalForm(deck);
  const isThorough = h("input", { type: "checkbox" });
  const controls = [
    h("p.muted", "The audit looks for broken rules and unfair cards. The balancer looks for a small mend."),
    form.element,
    h("label.tick", isThorough, "Test longer, for a firmer answer"),
    h(
      ".buttons.halves",
      button("", "Run the audit", () => start("audit", { goals: form.read().goals, quick: !isThorough.checked })),
      button("", "Run the balancer", () => start("balance", { ...form.read(), quick: !isThorough.checked })),
    ),
    testing.refusal,
  ];
  const why = deck.why_off && h("p.muted", sentence(deck.why_off));
  const meta = deck.deck_limits && metaControls(deck, deck.deck_limits, (request) => start("meta", request));
  return [
    h("section.box", h("h2", "Test and mend it"), why || controls, testing.list),
    meta && h("section.box", h("h2", "Players' own decks"), meta, building.refusal, building.list),
  ];
}

/**
 * @param {Job} job
 * @param {import("./deck.js").Deck} deck
 * @param {boolean} isOpen
 * @param {() => void} discard
 */
function entry(job, deck, isOpen, discard) {
  const title = [h("b", TITLES[job.kind]), h("small", timeOf(job.created))];
  const terms = job.kind === "meta" ? [`${job.size} cards, at most ${job.copies} of each`] : job.goals.map((goal) => goalWords(goal, deck.labels));
  const asked = terms.length > 0 && h("p.muted", `${terms.join(". ")}.`);
  if (!isUnfinished(job)) {
    const report = {
      audit: () => auditReport(job, deck.labels),
      balance: () => [asked, balanceReport(job, deck.labels)],
      meta: () => [asked, metaReport(/** @type {any} */ (job), deck)],
    }[job.kind];
    const whole = { href: `api/jobs/${job.id}/report`, target: "_blank" };
    const element = h(
      "details.job",
      { open: isOpen, class: job.state === "done" && `${job.kind}-report` },
      h("summary", title),
      job.state === "done" ? report() : [asked, h("p.fault", `It did not finish: ${withoutFlags(job.error)}`)],
      h(
        ".buttons",
        job.state === "done" && [
          h("a.button", whole, "The whole report"),
          h("a.button.quiet", { href: whole.href, download: `${job.kind}.html` }, "Save"),
        ],
        job.can_delete && button(".quiet", "Delete", discard),
      ),
    );
    return { element, update: () => {} };
  }
  return progressOf(job, [title, asked], discard);
}

/** Unfold the last audit, which on a phone is several screens below its verdict. */
export function showAudit() {
  const report = document.querySelector(".audit-report");
  report?.setAttribute("open", "");
  report?.scrollIntoView();
}

/**
 * An unfinished job's bar, and how to keep it current.
 * @param {Job} job
 * @param {unknown} heading
 * @param {() => void} discard
 */
export function progressOf(job, heading, discard) {
  const [bar, words] = [h("progress", { max: 1, "aria-label": "Progress" }), h("span")];
  /** @param {Job} job */
  const update = ({ state, ahead, done, doing }) => {
    bar.value = done;
    put(words, state === "waiting" ? `Waiting for ${counted(ahead, "other job")}` : `${percent(done)}: ${doing}`);
  };
  const element = h(
    ".job.unfinished",
    h("header", heading),
    bar,
    h(".buttons", words, job.can_delete && button(".quiet", "Cancel", discard)),
    h("p.muted", "It goes on while you play or close this page, and after a restart."),
  );
  return { element, update };
}
