// @ts-check
// Two people at a table: the link for the other seat, what they must agree on, and the curtain between turns.

import { get, openTable, post, tell } from "./api.js";
import { button, dropDown, h, put, showDialog } from "./dom.js";
import { loadAgain } from "./following.js";
import { logo } from "./room.js";

/**
 * @typedef {{kind: "undo" | "bot", by: number, seat: number, name: string, refused_by?: number}} Proposal
 * @typedef {{names: string[], person: number, opponents: {key: string, name: string, level: string}[]}} About
 */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {string} address */
function copyable(address) {
  const field = h("input", { readonly: true, value: address, "aria-label": "Link", onfocus: () => field.select() });
  // The clipboard is only for pages from this machine or over HTTPS.
  const copy = async () => {
    field.select();
    await navigator.clipboard.writeText(address).then(() => put(action, "Copied"), () => {});
  };
  const action = Boolean(navigator.clipboard) && button(".primary", "Copy", copy);
  return h(".link", field, action);
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function showInvitationLink(id, signal) {
  /** @param {string} host */
  function linkAt(host) {
    const link = new URL(`#table/${id}`, location.href);
    link.hostname = host.includes(":") && !host.startsWith("[") ? `[${host}]` : host;
    return copyable(link.href);
  }

  const isHere = LOOPBACK.test(location.hostname);
  const answer = isHere ? await get("addresses", signal).catch(() => null) : { hosts: [location.hostname] };
  if (!answer || signal.aborted) return;
  const way = answer.hosts.length
    ? [
        answer.hosts.map(linkAt),
        h("p.muted", "Their device must be on the same network, and a firewall must let the port through."),
      ]
    : [
        linkAt(location.hostname),
        h("p", h("b", "For now, this link works only on this computer,"), " in another browser or a private window."),
        h(
          "p",
          "For another device on your network, stop the server and start it as ",
          h("code", "matclash serve --host 0.0.0.0"),
          ". This game is kept, and Invite then shows the link to send.",
        ),
      ];
  const words = "Send this link. The first browser to take the seat keeps it, and needs no account.";
  showDialog("Invite a friend", h("p", words), way).classList.add("invitation");
}

/**
 * What the link opens.
 * @param {string} id
 * @param {{title: string, deck: string, rules: string[]}} invitation
 */
export function showInvitation(id, { title, deck, rules }) {
  document.title = `${title} · matclash`;
  const join = () => post(`tables/${id}/join`).then(loadAgain, (error) => tell(error.message));
  const element = h(
    "main.invited",
    logo(),
    h("h1", "A friend asks you to play"),
    h("p", h("b", title), ` · ${deck}`),
    h("p", rules[0]),
    button(".primary.go", "Take the seat", join),
    h("p.muted", "The seat stays with this browser. You can leave, and come back by this link or the lobby."),
  );
  return { element };
}

/**
 * The question and the buttons for a proposal that is open, or the words for one that was turned down.
 * @param {Proposal} proposal
 * @param {About} about
 * @param {(agree: boolean) => void} reply
 */
export function proposalWords(proposal, { names, person }, reply) {
  const other = names[1 - person];
  if (proposal.refused_by !== undefined) return { aside: proposal.by === person ? `${other} said no. ` : "" };
  if (proposal.by === person)
    return { prompt: `Waiting for ${other} to agree…`, buttons: [button("", "Withdraw", () => reply(false))] };
  const seat = proposal.seat === person ? "your" : "their";
  const what =
    proposal.kind === "undo"
      ? "to take back their last move, and all since"
      : `that the bot ${proposal.name} take over ${seat} seat`;
  return {
    prompt: `${other} asks ${what}.`,
    buttons: [button("", "Refuse", () => reply(false)), button(".primary", "Agree", () => reply(true))],
  };
}

/**
 * @param {About} about
 * @param {(proposal: object) => void} propose
 */
export function proposeBot({ names, person, opponents }, propose) {
  const wanted = { kind: "bot", seat: person, opponent: "level:3" };
  const seats = names.map((name, seat) => [seat, seat === person ? "Mine" : `${name}'s`]);
  const bots = opponents.map(({ key, name, level }) => [key, `${level}: ${name}`]);
  const dialog = showDialog(
    "Let a bot take over",
    h("p", `It plays the rest of this game, if ${names[1 - person]} agrees.`),
    dropDown("Seat", seats, person, (value) => (wanted.seat = Number(value))),
    dropDown("Bot", bots, wanted.opponent, (value) => (wanted.opponent = value)),
    button(".primary", "Ask", () => (dialog.close(), propose(wanted))),
  );
}

/**
 * It hides a shared screen until the next player has it.
 * @param {About} about
 * @param {() => void} lift
 */
export function curtain({ names, person }, lift) {
  const element = h(
    `.curtain.solid.seat-${person}`,
    h("h2", "Pass the screen to ", h("b.name", names[person])),
    h("p", `${names[1 - person]}, look away.`),
    button(".primary", "Show my cards", () => (element.remove(), lift()), { "data-once": true }),
    h("a.button.quiet", { href: "#" }, "Lobby"),
  );
  return element;
}

/**
 * The two ways to start a game between people.
 * @param {(company: string) => Promise<any>} deal
 */
export const companyButtons = (deal) => [
  button("", "Play a friend", () => openTable(() => deal("link"))),
  button("", "Share this screen", () => openTable(() => deal("screen"))),
];
