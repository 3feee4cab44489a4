// Draws one position with a game's design, and makes its legal moves clickable.
//
// A design (a module in tables/) exports `arena(stage)`, and `face(card)` for a card. If it has no `face`,
// the hand is its own to draw. Moves that it does not `offer` become buttons. Those in its `controls(view)`
// keep their places, legal or not.
//
// A finger cannot hover, so its first tap on a move only shows what the move would do, and a second makes it.

import { icon } from "./art.js";
import { cardBacks } from "./cards.js";
import { button, counted, h, percent, put, spaced, tally } from "./dom.js";
import { controlsChanged, isBlind, isNarrow } from "./gestures.js";
import { prepareGlide } from "./motion.js";

const ROOMY_HAND = 9;
const MOST_BUTTONS_WITH_WORDS = 3;

export class Stage {
  #design;
  #onMove;
  #onCancel;
  #question = h("span");
  #note = "";
  #chosen = null;
  #offers = new Map();
  #shownBefore = new Set();
  #shown = new Set();
  #hint = null;
  #pointed = null;
  #arena = h(".arena");
  #ticker = h("p.ticker");
  #prompt = h("p.prompt", { role: "status", tabindex: -1 });
  #verdict = h("div", { "aria-hidden": "true" });
  #explanation = h("p.explanation", { "aria-hidden": "true" });
  #overflow = h("p.overflow", { "aria-hidden": "true" });
  #choices = h(".choices");
  #buttons = h(".moves");
  #hand = h(".hand", { role: "group", "aria-label": "Hand" });

  /** Without `onMove`, the table is only to be looked at. */
  constructor(about, design, onMove, onCancel) {
    this.about = about;
    this.cards = new Map([...about.cards, ...about.spare_cards].map((card) => [card.key, card]));
    this.#design = design;
    this.#onMove = onMove;
    this.#onCancel = onCancel;
    const parts = [
      this.#arena,
      this.#overflow,
      this.#ticker,
      h(".ask", this.#prompt, this.#verdict, this.#explanation),
      this.#choices,
      this.#hand,
      this.#buttons,
    ];
    /** @type {Map<string, any>} */
    this.moves = new Map();
    this.element = h(`main.felt.${about.table}`, { onkeydown: (event) => this.#onKey(event) }, parts);
  }

  /**
   * `asks` says whether the scene's moves may be made; `buttons` stand in for them if not. `marked` is a move
   * to point at on a table that is only looked at.
   * @param {any} scene
   * @param {{ticker: any, prompt: any, asks?: boolean, buttons?: any[], canCancel?: boolean, note?: string,
   *   marked?: string}} how
   */
  show(scene, { ticker, prompt, asks = false, buttons = [], canCancel = false, note = "", marked }) {
    const [focused, glide] = [document.activeElement, prepareGlide(this.element)];
    Object.assign(this, {
      scene,
      view: scene.view,
      rival: scene.rival,
      me: scene.view.seat,
      them: 1 - scene.view.seat,
    });
    this.moves = new Map(scene.moves.filter(({ name }) => asks || name === marked).map((move) => [move.name, move]));
    this.#hint = this.#pointed = null;
    this.#offers.clear();
    // A game from another package need not list its deck.
    for (const key of [this.view, this.rival].flatMap((view) => view?.hand ?? [])) {
      if (!this.cards.has(key)) this.cards.set(key, { key, label: spaced(key), text: "" });
    }
    [this.#shownBefore, this.#shown] = [this.#shown, new Set()];

    put(this.#arena, this.#design.arena(this));
    put(this.#verdict, this.view.result && h(".verdict", this.outcome()));
    put(this.#hand, this.#design.face && this.#handCards());
    this.#hand.style.setProperty("--cards", this.#hand.childElementCount);
    this.#hand.classList.toggle("crowded", this.#hand.childElementCount > ROOMY_HAND);
    // Buttons that stay are left in place, or they would lose the focus or a drag.
    const wanted = buttons.length ? buttons : this.#moveButtons(canCancel);
    if (wanted.length !== this.#buttons.childElementCount || wanted.some((element) => !element.isConnected))
      put(this.#buttons, wanted);
    this.#buttons.classList.toggle(
      "many",
      wanted.filter((element) => !element.matches(".cancel")).length > MOST_BUTTONS_WITH_WORDS,
    );
    [this.#question, this.#note] = [h("span", prompt), note];
    this.#closeChoices();
    put(this.#ticker, h("span", ticker));
    this.element.classList.toggle("asking", asks);
    glide();
    controlsChanged();
    if (!focused.isConnected || focused === document.body) this.#restFocus();
  }

  /** Leave a choice between moves, or else cancel the unfinished action. */
  escape() {
    (this.#choices.querySelector(".cancel") ?? this.#buttons.querySelector(".cancel"))?.click();
  }

  name(seat) {
    return h(`b.name.seat-${seat}`, this.about.names[seat]);
  }

  /** A name with "you" or the bot's level. */
  nameplate(seat) {
    const role = seat === this.about.person ? "you" : this.about.levels[seat]?.toLowerCase();
    const moving = this.view.to_move === seat && h("span.to-move", "to move");
    return h("span.nameplate", this.name(seat), role && h("small", role), moving);
  }

  /** "You are" or "Captain is". */
  subject(seat, yours, theirs) {
    return seat === this.about.person ? `You ${yours}` : `${this.about.names[seat]} ${theirs}`;
  }

  whose(seat) {
    return seat === this.about.person ? "Your" : `${this.about.names[seat]}'s`;
  }

  outcome(view = this.view) {
    const { winner, how } = view.result;
    if (winner === null) return how === "truncated" ? "Stopped with no winner" : "A draw";
    return `${this.subject(winner, "win", "wins")} ${this.#design.victory?.(view) || `by ${spaced(how)}`}`;
  }

  /** Animate an element if nothing of that key was in the last position. A `thing` glides from where it was. */
  entering(element, key, thing) {
    Object.assign(element.dataset, { place: key }, thing && { thing });
    this.#shown.add(key);
    if (this.#shownBefore.size && !this.#shownBefore.has(key)) element.classList.add("entering");
    return element;
  }

  /** Say more about an element when it is pointed at, tapped or focused. */
  explain(element, text) {
    const say = () => this.#say(text);
    // Not while a finger is down: on a phone the words would push the buttons away from under it.
    const byMouse = (action) => (event) => event.pointerType === "mouse" && action();
    element.addEventListener("pointerenter", byMouse(say));
    element.addEventListener(
      "pointerleave",
      byMouse(() => this.#say(this.#note)),
    );
    element.addEventListener("focus", () => element.matches(":focus-visible") && say());
    element.addEventListener("click", () => (this.#offers.has(element) || this.#closeChoices(), say()));
    element.setAttribute("aria-description", text);
    return element;
  }

  /**
   * Let a button make one of these moves, as far as they are legal. With none, it explains `otherwise`.
   * One that shows its own words may move `atOnce`, at the first tap. `more` is said besides the move's text.
   */
  offer(element, names, otherwise, { atOnce = false, more = "" } = {}) {
    const legal = names.filter((name) => this.moves.has(name));
    if (!legal.length) {
      element.setAttribute("aria-disabled", "true");
      return otherwise ? this.explain(element, otherwise) : element;
    }
    if (!this.#onMove) {
      element.classList.add("pointed");
      return this.explain(element, otherwise);
    }
    const moves = legal.map((name) => this.moves.get(name));
    const text =
      moves.length > 1
        ? moves.map((move) => move.label).join(" · ")
        : [moves[0].label, moves[0].text].filter(Boolean).join(": ");
    const besides = more && !text.includes(more) ? more : "";
    this.explain(element, `${text} ${besides}`.trim()).classList.add("playable");
    element.dataset.moves = JSON.stringify(legal);
    element.addEventListener("click", (event) => {
      const isMeant = atOnce || moves[0].partial || !isBlind(event) || this.#chosen === element;
      if (legal.length === 1 && isMeant) this.#onMove(legal[0]);
      else this.#openChoices(legal, element, besides);
    });
    this.#offers.set(element, legal);
    this.#markHint(element);
    return element;
  }

  /** A card on the table: small, with its words on demand. */
  smallCard(key) {
    const card = this.cards.get(key);
    return this.explain(h("span.small", { "data-thing": key }, this.#design.face(card)), `${card.label}: ${card.text}`);
  }

  /** The other seat's hand: `known` cards face up, or all of them once nothing is secret. */
  rivalHand(size, known) {
    const open = this.rival?.hand ?? known;
    const faces = tally(open).map(([key, copies]) => h("span.stack", this.smallCard(key), copiesTag(copies)));
    const label = `${this.about.names[this.them]} holds ${counted(size, "card")}`;
    return h(
      ".rival-hand",
      { role: "group", "aria-label": label },
      faces,
      h("span.backs", cardBacks(size - open.length)),
    );
  }

  /** Write the bot's probabilities on the moves, or clear them. */
  showHint(hint) {
    this.#hint = hint && new Map(hint.moves.map((move) => [move.name, move.probability]));
    for (const element of this.#offers.keys()) this.#markHint(element);
  }

  /** Outline whatever leads to this move. */
  pointAt(move) {
    this.#pointed = move;
    for (const element of this.#offers.keys()) this.#markHint(element);
  }

  /** A mouse cannot leave the card to scroll its words, so those that do not fit are shown over the table. */
  #say(text) {
    const line = put(this.#explanation, text);
    put(this.#overflow, text && !isNarrow() && line.scrollHeight > line.clientHeight + 2 && text);
  }

  #markHint(element) {
    element.classList.toggle("pointed", this.#offers.get(element).includes(this.#pointed));
    element.querySelector(".odds")?.remove();
    const share = this.#offers.get(element).reduce((sum, name) => sum + (this.#hint?.get(name) ?? 0), 0);
    if (share >= 0.005) element.append(h("span.odds", percent(share)));
  }

  #handCards() {
    const copies = new Map(tally(this.view.hand));
    return this.scene.hand.map(({ card: key, moves, why_not }) => {
      const card = this.cards.get(key);
      const discard = moves.find((name) => this.moves.get(name)?.discards);
      const plays = moves.filter((name) => name !== discard);
      const locked = Boolean(this.#onMove) && this.moves.size > 0 && !plays.length;
      const face = h(
        "button.held",
        { type: "button", class: locked && "locked" },
        this.#design.face(card),
        copiesTag(copies.get(key)),
      );
      // On the art, so that it covers no line of a long name.
      if (locked) face.querySelector(".card-art").append(h("span.card-lock", icon("lock")));
      // Where room is short, to discard is one of the card's choices.
      const about = `${card.label}: ${locked ? `${why_not} ` : ""}${card.text}`;
      this.offer(face, isNarrow() ? moves : plays, about, { more: card.ability });
      const throwAway =
        discard &&
        !isNarrow() &&
        this.offer(
          h("button.discard", { type: "button", "aria-label": `Discard ${card.label}` }, "Discard"),
          [discard],
        );
      return h(".slot", this.entering(face, `hand ${key} ${copies.get(key)}`, key), throwAway);
    });
  }

  #moveButton(names, { label = this.moves.get(names[0]).label, atOnce = false } = {}) {
    const detail = names.length === 1 && h("small", this.moves.get(names[0]).text);
    return this.offer(h("button.button", { type: "button" }, label, detail), names, "", { atOnce });
  }

  #moveButtons(canCancel) {
    if (!this.#onMove) return [];
    const controls = (this.#design.controls?.(this.view) ?? []).map(({ name, label, atOnce }) => {
      const move = this.moves.get(name);
      // Under another label, it is not the button that the finger has got used to.
      const element = move
        ? this.#moveButton([name], { atOnce: atOnce && move.label === label })
        : h("button.button", { type: "button", disabled: true }, label);
      element.classList.add("control");
      return element;
    });
    const offered = new Set([...this.#offers.values()].flat());
    const others = this.#familyButtons([...this.moves.keys()].filter((name) => !offered.has(name)));
    const cancel =
      (canCancel || this.#design.BUILDS_ACTIONS) &&
      button(".cancel", "Cancel", this.#onCancel, { disabled: !canCancel });
    return [...others, ...controls, cancel].filter(Boolean);
  }

  /** Moves that the design puts in one `family` share a button. */
  #familyButtons(names) {
    const familyOf = (name) => this.#design.family?.(name);
    return names.flatMap((name) => {
      const family = familyOf(name);
      const kin = names.filter((other) => other === name || (family && familyOf(other) === family));
      if (kin.length === 1) return this.#moveButton(kin);
      return kin[0] === name ? this.#moveButton(kin, { label: `${family}…` }) : [];
    });
  }

  #openChoices(names, origin, more) {
    this.#closeChoices();
    (this.#chosen = origin).classList.add("chosen");
    const close = button(".quiet.cancel", "✕", () => (this.#closeChoices(), origin.focus()), {
      "aria-label": "Close",
    });
    const options = names.map((name) => this.#moveButton([name], { atOnce: true }));
    put(this.#choices, h(".options", options, more && h("p", more)), close);
    if (names.length === 1) return;
    put(this.#prompt, "Which one?");
    controlsChanged();
    this.#restFocus();
  }

  #closeChoices() {
    this.#chosen?.classList.remove("chosen");
    this.#chosen = null;
    for (const option of this.#choices.querySelectorAll(".playable")) this.#offers.delete(option);
    put(this.#choices);
    if (this.#prompt.textContent !== this.#question.textContent) put(this.#prompt, this.#question);
    this.#say(this.#note);
  }

  /** On the question, where one more Enter does nothing. */
  #restFocus() {
    if (this.#onMove && document.body.classList.contains("by-keyboard"))
      this.#prompt.focus({ preventScroll: true });
  }

  #onKey(event) {
    const stride = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!stride || !this.#onMove || event.altKey || event.metaKey) return;
    const parts = this.#chosen ? [this.#choices] : [this.#hand, this.#arena, this.#buttons];
    const targets = parts.flatMap((part) => [...part.querySelectorAll(".playable, .button:not(:disabled)")]);
    const place = targets.indexOf(event.target);
    targets.at(place < 0 ? Math.min(stride, 0) : (place + stride) % targets.length)?.focus();
    event.preventDefault();
  }
}

const copiesTag = (copies) => copies > 1 && h("span.copies", `×${copies}`);
