// A game in progress. The server makes one move a request; this page sets the pace.

import { get, openTable, post, saveReplay, tell } from "./api.js";
import { button, confirmDialog, h, put, remember, remembered } from "./dom.js";
import { follow, loadAgain } from "./following.js";
import { curtain, proposalWords, proposeBot, showInvitationLink } from "./friends.js";
import { isBlind } from "./gestures.js";
import { paceField, readingTime } from "./pace.js";
import { Commentary, chooseOpponent, drawHint, onKeys, room } from "./room.js";
import { Stage } from "./stage.js";

const LONGEST_WAIT_MS = 30_000;
const [SLOW_ANSWER_MS, SLOW_BOT_MS] = [3000, 10_000];
const CHANGES = {
  undo: "Undo",
  cancel: "Cancel",
  opponent: "Choose another opponent",
  propose: "Ask",
  reply: "Answer",
};

export function showGame(table, design, signal) {
  const { about, id } = table;
  const path = `tables/${id}`;
  const [isLinked, isShared] = [about.company === "link", about.company === "screen"];
  let news = table;
  let [isBusy, wantsUndo, isHidden] = [false, false, isShared && about.person !== null];
  let isHinting = !about.company && remembered("hint", false);
  // After a request has failed in this position: the words that stand in for the prompt, and its notice.
  let [trouble, notice] = ["", null];
  // What the last part of an unfinished action does.
  let picked = "";
  let hurry = () => {};
  // What has come unasked while a request was under way.
  const unread = [];

  const stage = new Stage(about, design, makeMove, () => change("cancel"));
  const commentary = new Commentary(stage, design);
  const hintPanel = h("section.panel.hint", { hidden: true, "aria-live": "polite" });
  const practice = h(
    "span.tag",
    { hidden: true, title: "Cards may have been revealed by an undo or a replay." },
    "Practice",
  );
  const hintButton = button(".quiet", "Hint", toggleHint, {
    "aria-pressed": String(isHinting),
    "aria-keyshortcuts": "H",
  });
  const undoButton = button(".quiet", "Undo", undo, {
    "data-once": true,
    "aria-keyshortcuts": "U",
    title: "Makes this a practice game.",
  });
  const saveButton = button(".quiet", "Save", save, {
    "data-once": true,
    title: "Download the replay. Before the end, that makes this a practice game.",
  });
  const inviteButton = button(".quiet", "Invite", () => showInvitationLink(id, signal));
  const botButton = button(".quiet", "Bot", () => proposeBot(about, (wanted) => change("propose", wanted)), {
    title: "Let a bot take over a seat.",
  });
  const reviewLink = h("a.button", { href: `#review/${id}` }, "Review");

  function makeMove(move) {
    const { label, text, partial } = stage.moves.get(move);
    if (!isBusy) picked = partial ? `${label}: ${text}` : "";
    change("move", { move });
  }

  function setBusy(value) {
    isBusy = value;
    stage.element.ariaBusy = String(value);
  }

  const named = (kind, { move }) => `“${kind === "move" ? stage.moves.get(move).label : CHANGES[kind]}”`;

  async function change(kind, details = {}, pause = 0) {
    if (isBusy || signal.aborted) return;
    setBusy(true);
    const waited = new Promise((resolve) => setTimeout((hurry = resolve), pause));
    const what = kind === "step" ? "the next move" : named(kind, details);
    const body = { version: news.version, ...details };
    let answer, slowness;
    const timer = setTimeout(
      () => (slowness = !signal.aborted && tell(`Still waiting for the server to make ${what}…`)),
      kind === "step" ? SLOW_BOT_MS : SLOW_ANSWER_MS,
    );
    try {
      const request = post(`${path}/${kind}`, body, AbortSignal.timeout(LONGEST_WAIT_MS)).finally(() => {
        clearTimeout(timer);
        if (slowness) slowness.remove();
      });
      // Another tab may have moved on: then show where the game is now.
      answer = await request.catch((error) =>
        error.status === 409 ? get(path, signal) : Promise.reject(error),
      );
    } catch (error) {
      wantsUndo = false;
      setBusy(false);
      return signal.aborted || recover(error, kind, details, what);
    }
    await waited;
    setBusy(false);
    if (kind !== "move" || answer.about) picked = "";
    if (signal.aborted) return;
    accept(answer);
    if (answer.about && !["step", "opponent"].includes(kind))
      tell(`The game had moved on elsewhere, so ${what} was not made. This is where it stands now.`);
  }

  /** Find out where the game stands. Only a bot's move is asked for again without the person's word. */
  async function recover(error, kind, details, what) {
    const { version } = news;
    if (kind === "step") {
      trouble = error.isAway ? "Reconnecting…" : error.message;
      draw();
    } else {
      const retry = () => news.version === version && change(kind, details);
      const text = error.isAway
        ? `The server does not answer, so ${what} may not have arrived.`
        : error.message;
      notice = tell(text, error.isAway || error.status >= 500 ? retry : null);
    }
    const now = await get(path, signal).catch(() => void (signal.aborted || loadAgain()));
    if (!now || signal.aborted || isBusy || news.version !== version) return;
    if (now.version !== version || now.absent || (error.isAway && kind === "step")) accept(now);
    else if (error.isAway) put(notice.firstChild, `The server is back. ${what} did not reach it.`);
    if (kind === "undo" && now.version === version && !now.absent) carryOn();
  }

  function hear(message) {
    if (message.version <= news.version) return;
    if (isBusy) return void unread.push(message);
    accept(message);
  }

  function accept(answer) {
    const before = news;
    for (const message of [answer, ...unread.splice(0)]) {
      if (message !== answer && message.version <= news.version) continue;
      if (isAnotherTable(message)) return loadAgain();
      news = message;
      commentary.update(news.log);
    }
    if (news.version !== before.version) notice?.remove();
    if (!news.friends?.has_free_seat) document.querySelector("dialog.invitation")?.close();
    trouble = "";
    draw();
    carryOn();
  }

  /** Whether the page must be built anew for it. */
  function isAnotherTable(message) {
    const isAnothersSeat = message.about && message.about.person !== about.person;
    const hasGap = message.log.since > commentary.lines.length;
    return isAnothersSeat || hasGap || String(message.names) !== String(about.names);
  }

  const isToHandOver = () => isShared && news.scene.view.to_move !== about.person;

  function carryOn() {
    if (wantsUndo) {
      wantsUndo = false;
      if (news.scene.view.result) return undoInCopy();
      if (news.can_undo) return change("undo");
    }
    const pause = readingTime(commentary.lines.at(-1).text);
    if (isToHandOver()) setTimeout(() => signal.aborted || loadAgain(), pause);
    else if (news.automatic && !news.absent && !proposal()?.prompt) change("step", {}, pause);
  }

  function proposal() {
    const open = news.friends?.proposal;
    return open && proposalWords(open, about, (agree) => change("reply", { agree }));
  }

  function draw() {
    const { view } = news.scene;
    const [friends, proposed] = [news.friends, proposal()];
    const isMine = !view.result && view.to_move === about.person;
    const asks = isMine && !news.automatic && !news.absent && !proposed?.prompt;
    stage.show(news.scene, {
      ticker: commentary.recap(about.person),
      asks,
      prompt: proposed?.prompt ?? [proposed?.aside, asks ? news.scene.prompt : waitingWords(view)],
      buttons: proposed?.buttons ?? otherButtons(view),
      canCancel: news.can_cancel && !news.absent && !proposed?.prompt,
      note: news.can_cancel ? picked : "",
    });
    setBusy(false);
    stage.element.dataset.version = news.version;
    practice.hidden = !news.practice;
    undoButton.disabled = !news.can_undo || isToHandOver() || Boolean(friends?.has_free_seat);
    hintButton.disabled = Boolean(view.result);
    inviteButton.hidden = !friends?.has_free_seat;
    botButton.hidden = !friends?.needs_consent || friends.has_free_seat || Boolean(view.result);
    saveButton.hidden = isLinked && !view.result;
    updateHint();
  }

  function waitingWords(view) {
    if (view.result) return isToHandOver() ? "The game is over." : `${stage.outcome(view)}.`;
    if (news.absent || trouble) return news.absent || trouble;
    if (isToHandOver()) return `Next, pass the screen to ${about.names[view.to_move]}.`;
    if (view.to_move === about.person && !about.levels[about.person]) return "You have only one move.";
    if (news.friends?.has_free_seat) return "Waiting for your friend to open the link…";
    return `${about.names[view.to_move]} is on the move…`;
  }

  function otherButtons(view) {
    const rematch = () => openTable(() => post(`${path}/rematch`));
    if (view.result) {
      const label = news.friends?.rematch ? "Join the rematch" : "Rematch";
      return [reviewLink, button(".primary", label, news.absent ? () => replaceOpponent(rematch) : rematch)];
    }
    if (news.absent) return [button(".primary", "Choose another opponent", () => replaceOpponent())];
    return trouble ? [button("", "Try again", () => change("step"))] : [];
  }

  function replaceOpponent(then) {
    chooseOpponent(about, news.absent, (opponent) => {
      if (!then) return change("opponent", { opponent });
      post(`${path}/opponent`, { version: news.version, opponent }).then(then, (error) => tell(error.message));
    });
  }

  async function updateHint() {
    drawHint(hintPanel, null);
    stage.showHint(null);
    if (!isHinting || !stage.moves.size) return;
    // A refusal means that the turn has passed meanwhile.
    const hint = await get(`${path}/hint`, signal).catch((error) =>
      error.status === 400 || signal.aborted ? null : void tell(error.message),
    );
    if (!isHinting || hint?.version !== news.version) return;
    drawHint(hintPanel, hint);
    stage.showHint(hint);
    commentary.scrollTo(commentary.lines.length - 1);
  }

  function toggleHint() {
    remember("hint", (isHinting = !isHinting));
    hintButton.ariaPressed = String(isHinting);
    updateHint();
  }

  /** Only a mouse has been shown the button's warning. */
  function asPractice(click, verb, action) {
    if (news.practice || (click?.detail && !isBlind(click))) return action();
    confirmDialog(`${verb}?`, "It can reveal cards, so this will be a practice game.", verb, action);
  }

  function undo(click) {
    if (undoButton.disabled || isHidden) return;
    if (news.scene.view.result) return undoInCopy();
    if (news.friends?.needs_consent) return change("propose", { kind: "undo" });
    const goBack = () => {
      wantsUndo = news.can_undo;
      if (isBusy) hurry();
      else if (wantsUndo) carryOn();
    };
    if (news.can_cancel && !isBusy) goBack();
    else if (isShared) confirmDialog("Undo?", `Only if ${about.names[1 - about.person]} agrees.`, "Undo", goBack);
    else asPractice(click, "Undo", goBack);
  }

  function undoInCopy() {
    const text = "This game keeps its ending. You go on from before your last move, in a practice copy.";
    confirmDialog("Undo in a copy?", text, "Undo", () =>
      openTable(() => post(`${path}/undo`, { version: news.version })),
    );
  }

  function save(click) {
    const download = async () => {
      try {
        practice.hidden = !(news.practice = await saveReplay(id));
      } catch (error) {
        tell(error.message);
      }
    };
    if (news.scene.view.result) download();
    else asPractice(click, "Save", download);
  }

  function begin() {
    isHidden = false;
    accept(table);
    if (news.friends?.has_free_seat) showInvitationLink(id, signal);
    follow({ id, hasEvents: isLinked, version: () => news.version, onNews: hear }, signal);
  }

  function start() {
    if (!isHidden) return begin();
    const shown = [...element.children];
    put(element, curtain(about, () => (put(element, shown), begin())));
  }

  onKeys(about, signal, { ...(!about.company && { h: toggleHint }), u: undo, Escape: () => stage.escape() });
  const element = room(about, {
    tags: practice,
    tools: [!about.company && hintButton, undoButton, isLinked && [inviteButton, botButton], saveButton],
    felt: stage.element,
    side: [
      h("section.panel.goal", h("h2", "How to win"), h("p", about.rules[0])),
      hintPanel,
      h("section.panel.story", h("h2", "Commentary", paceField()), commentary.element),
    ],
  });
  return { element, start };
}
