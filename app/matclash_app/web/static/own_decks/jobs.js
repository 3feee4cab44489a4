// @ts-check
// Starting a deck's audits and mends, and following them until they end.

import { get, post, remove, tell } from "../api.js";
import { button, confirmDialog, counted, h, percent, put } from "../dom.js";
import { goalForm, goalWords } from "./goals.js";
import { auditReport, balanceReport } from "./reports.js";
import { sentence, timeOf } from "./words.js";

/** @typedef {import("./reports.js").Job} Job */

const POLL_MS = 1000;
const TITLES = { audit: "Audit", balance: "Mend" };

/** @param {Job} job */
const isUnfinished = ({ state }) => state === "waiting" || state === "running";

/**
 * @param {import("./deck.js").Deck} deck
 * @param {Job[]} jobs
 * @param {(versions: import("./versions.js").Version[]) => void} onVersions
 * @param {AbortSignal} signal
 */
export function jobsPanel(deck, jobs, onVersions, signal) {
  const path = `decks/${deck.id}`;
  const [list, refusal] = [h(".stack"), h("div", { role: "status" })];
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
        const shown = before.get(key) ?? entry(job, isNews, () => discard(job));
        shown.update(job);
        return [key, shown];
      }),
    );
    const elements = [...entries.values()].map(({ element }) => element);
    if (elements.length !== list.childElementCount || elements.some((each, at) => each !== list.children[at]))
      put(list, elements);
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
    refusal,
  ];
  const why = deck.why_off && h("p.muted", sentence(deck.why_off));
  return h("section.box", h("h2", "Test and mend it"), why || controls, list);
}

/**
 * @param {Job} job
 * @param {boolean} isOpen
 * @param {() => void} discard
 */
function entry(job, isOpen, discard) {
  const title = [h("b", TITLES[job.kind]), h("small", timeOf(job.created))];
  const asked = job.goals.length > 0 && h("p.muted", `${job.goals.map(goalWords).join(". ")}.`);
  if (!isUnfinished(job)) {
    const report = { audit: auditReport, balance: balanceReport }[job.kind];
    const whole = { href: `api/jobs/${job.id}/report`, target: "_blank" };
    const element = h(
      "details.job",
      { open: isOpen },
      h("summary", title),
      job.state === "done" ? report(job) : [asked, h("p.fault", `It did not finish: ${job.error}`)],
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
  const [bar, words] = [h("progress", { max: 1, "aria-label": TITLES[job.kind] }), h("span")];
  /** @param {Job} job */
  const update = ({ state, ahead, done, doing }) => {
    bar.value = done;
    put(words, state === "waiting" ? `Waiting for ${counted(ahead, "other job")}` : `${percent(done)}: ${doing}`);
  };
  const element = h(
    ".job.unfinished",
    h("header", title),
    asked,
    bar,
    h(".buttons", words, job.can_delete && button(".quiet", "Cancel", discard)),
    h("p.muted", "It goes on while you play or close this page, and after a restart."),
  );
  return { element, update };
}
