// @ts-check
// The deck that is being built: its counts, what is wrong with it, undoing, and saving after each change.

import { send, tell } from "../api.js";
import { counted } from "../dom.js";

/**
 * @typedef {Record<string, number>} Counts
 *
 * @typedef {object} Card
 * @property {string} key
 * @property {string} label
 * @property {string} text
 * @property {string} [kind]
 * @property {string[]} [tags]
 * @property {number | null} limit
 * @property {boolean} stand_in
 *
 * @typedef {object} Build
 * @property {string} id
 * @property {number} version
 * @property {string} name
 * @property {Counts} counts
 * @property {number} size
 * @property {number} copies
 * @property {boolean} is_yours
 * @property {string} game
 * @property {string} title
 * @property {string} table
 * @property {{label: string, id: string | null}} pool
 * @property {string[]} rules
 * @property {Card[]} cards
 * @property {{key: string, name: string, level: string}[]} opponents
 * @property {string | null} why_off
 */

/**
 * A card may be called "constructor".
 * @type {(counts: Counts, key: string) => number}
 */
export const countIn = (counts, key) => (Object.hasOwn(counts, key) ? counts[key] : 0);

/** @type {(a: Counts, b: Counts) => boolean} */
export const isSameDeck = (a, b) => Object.keys({ ...a, ...b }).every((key) => countIn(a, key) === countIn(b, key));

export class Draft {
  /** @type {{counts: Counts, size: number, copies: number}[]} */
  #earlier = [];
  /** @type {((isWholesale: boolean) => void)[]} */
  #listeners = [];
  #saving = Promise.resolve(true);
  #isChanged = false;
  /** @type {"Saved" | "Saving…" | "Not saved"} */
  standing = "Saved";

  /** @param {Build} build It is kept up to date. */
  constructor(build) {
    this.build = build;
  }

  /**
   * Now, and after each change. One that is wholesale may have touched any card.
   * @param {(isWholesale: boolean) => void} listener
   */
  watch(listener) {
    this.#listeners.push(listener);
    listener(true);
  }

  /** @param {Card} card */
  count(card) {
    return countIn(this.build.counts, card.key);
  }

  /** @param {Card} card */
  most(card) {
    return card.limit ?? this.build.copies;
  }

  get total() {
    return Object.values(this.build.counts).reduce((sum, count) => sum + count, 0);
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** What must go before the deck can be filled up or played. */
  get excesses() {
    const over = this.build.cards.filter((card) => this.count(card) > this.most(card));
    const surplus = this.total - this.build.size;
    return [
      ...(surplus > 0 ? [`Take out ${counted(surplus, "card")}.`] : []),
      ...over.map((card) =>
        this.most(card) ? `${card.label}: at most ${this.most(card)}.` : `${card.label} is banned.`,
      ),
    ];
  }

  get problems() {
    const lacking = this.build.size - this.total;
    return [...(lacking > 0 ? [`Add ${counted(lacking, "more card")}.`] : []), ...this.excesses];
  }

  /**
   * As near to that count as the card's limit allows.
   * @param {Card} card
   * @param {number} count
   */
  set(card, count) {
    const allowed = Math.max(0, Math.min(count, Math.max(this.most(card), this.count(card))));
    if (allowed !== this.count(card)) this.change({ counts: { ...this.build.counts, [card.key]: allowed } }, false);
  }

  /** @param {Partial<Build>} changes */
  change(changes, isWholesale = true) {
    const { counts, size, copies } = this.build;
    if (!("name" in changes)) this.#earlier.push({ counts, size, copies });
    this.#apply(changes, isWholesale);
  }

  undo() {
    const last = this.#earlier.pop();
    if (last) this.#apply(last, true);
  }

  /** Whether the server has the deck as it stands. One save at a time, so that the last change stands. */
  save() {
    return (this.#saving = this.#saving.then(() => !this.#isChanged || this.#send()));
  }

  /**
   * @param {Partial<Build>} changes
   * @param {boolean} isWholesale
   */
  #apply(changes, isWholesale) {
    Object.assign(this.build, changes);
    [this.#isChanged, this.standing] = [true, "Saving…"];
    this.#announce(isWholesale);
    this.save();
  }

  async #send() {
    const { id, version, name, counts, size, copies } = this.build;
    const body = JSON.stringify({ version, name, counts, size, copies });
    this.#isChanged = false;
    try {
      const headers = { "content-type": "application/json" };
      this.build.version = (await send(`builds/${id}`, { method: "POST", headers, body, keepalive: true })).version;
      if (!this.#isChanged) this.standing = "Saved";
    } catch (caught) {
      const error = /** @type {Error & {status?: number}} */ (caught);
      [this.#isChanged, this.standing] = [true, "Not saved"];
      if (error.status === 409) tell(`${error.message}. Reload to see that one, or make a copy to keep this one.`);
      else tell(error.message, () => this.save());
    }
    this.#announce(false);
    return this.standing !== "Not saved";
  }

  /** @param {boolean} isWholesale */
  #announce(isWholesale) {
    for (const listener of this.#listeners) listener(isWholesale);
  }
}
