"""The observation's layout. In a pair, the observer comes first."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from matclash_env.cards.abilities import MAX_ABILITIES, MAX_EFFECTS
from matclash_env.core.observation import Field
from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import Record
from matclash_env.games.scraplords.rules.board import (
    COLUMNS,
    DIRECTIONS,
    GATES_A_SIDE,
    MAX_STEPS,
    ROWS,
    TILES,
)
from matclash_env.games.scraplords.rules.cards import (
    ALL_BONUSES,
    CHARACTERS,
    HELD,
    KIND_ROOM,
    MAX_ACTIONS,
    MAX_BONUS,
    MAX_COMBINED,
    MAX_EXTRA_ACTIONS,
    MAX_FREE_STEPS,
    MAX_KINDS,
    MAX_RANGE,
    MAX_STAT,
    MAX_VALUE,
    is_among,
)
from matclash_env.games.scraplords.rules.lookahead import (
    CLOSE,
    MAX_PRIZE,
)
from matclash_env.games.scraplords.rules.state import MAX_CARDS, MAX_TURNS, Task
from matclash_env.games.scraplords.rules.terms import Phase, Trait
from matclash_env.games.scraplords.rules.vocabulary import Effect

STOPPED = 0.5
THEIR_TRAP, MY_STOPPING_TRAP, MY_DEFEATING_TRAP = -1, 1, 2
_MAX_TOTAL = MAX_COMBINED * (MAX_STAT + ALL_BONUSES) + MAX_BONUS + MAX_STAT
THREATS = (Task.ATTACK, Task.CAPTURE, Task.FALL, Task.THEFT)
_MAX_SKILLS = 2 * MAX_RANGE - 1


def _kinds(r: Record, group: int) -> list[int]:
    return [card for card in range(r.kinds) if is_among(r, card, group)]


def _held(r: Record) -> list[int]:
    return _kinds(r, HELD)


def _characters(r: Record) -> list[int]:
    return _kinds(r, CHARACTERS)


def _showable(r: Record) -> list[int]:
    return _held(r) if r.shows_cards else _characters(r)


def _in_back_lots(r: Record) -> list[int]:
    return np.flatnonzero(r.matters_in_back_lot).tolist()


def _limited(r: Record) -> list[int]:
    return np.flatnonzero(r.is_limited).tolist()


def _phases(r: Record) -> range:
    """The enum lists those of any deck, then SWAP, then the rest."""
    if r.has_questions:
        return range(len(Phase))
    return range(Phase.SWAP + 1 if r.has_abilities else Phase.SWAP)


def _action_counts(r: Record) -> range:
    extra = MAX_EXTRA_ACTIONS if r.effects >> Effect.ACTIONS & 1 else 0
    return range(max(r.actions_per_turn + extra, MAX_COMBINED) + 1)


def _only(when: Callable[[Record], object], *fields: Field) -> list[Field]:
    """A field's own `when` must hold too."""

    def both(own: Callable[[Record], object] | None) -> Callable[[Record], object]:
        return lambda r: when(r) and (own is None or own(r))

    return [replace(field, when=both(field.when)) for field in fields]


def _has_duel_numbers(r: Record) -> bool:
    return bool(r.minds_duels or not r.has_questions)


def _has(effect: Effect) -> Callable[[Record], object]:
    """A deck with questions leaves out the fields of words that it lacks. Any other shows them all."""
    return lambda r: r.effects >> effect & 1 or not r.has_questions


def _by_tile(name: str, meaning: str, low: float = 0, high: float = 1, unit: float = 1, **more: Any) -> Field:
    return Field(name, meaning, (TILES,), low, high, unit, **more)


def _by_card(
    name: str,
    meaning: str,
    unit: float,
    rows: Callable[[Record], list[int]] | None = None,
    high: int = MAX_DECK,
) -> Field:
    return Field(name, meaning, (KIND_ROOM,), high=high, unit=unit, by_card=True, rows=rows)


def _by_option(name: str, meaning: str, low: float = 0, high: float = 1, unit: float = 1) -> Field:
    return Field(f"option_{name}", meaning, (DIRECTIONS,), low, high, unit)


def _margin(name: str, meaning: str, *shape: int) -> Field:
    return Field(name, meaning, shape, low=-CLOSE, high=CLOSE, unit=2)


_PLAIN_FIELDS = (
    _by_tile("mine", "my character stands here; a half if a trap has stopped it"),
    _by_tile("theirs", "the same for theirs"),
    _by_tile("attack", "its attack", high=MAX_STAT, unit=2),
    _by_tile("defense", "its defense, less conditions", -ALL_BONUSES, MAX_STAT, 8),
    _by_tile("value", "its bounty value", high=MAX_VALUE, unit=4),
    _by_tile("skills", "2 for each tile of range past the first, plus 1 for first strike", 0, _MAX_SKILLS, 2),
    _by_tile(
        "face_down", "a face-down card's value; negative if I may not claim it", -MAX_VALUE, MAX_VALUE, 2
    ),
    _by_tile(
        "traps",
        "field tiles only: -1 theirs, 1 mine that stops, 2 mine that defeats",
        -1,
        2,
        rows=lambda r: range(GATES_A_SIDE, TILES - GATES_A_SIDE),
    ),
    _by_tile("prize", "on my turn, my character's prize; -1 for an enemy runner", -1, MAX_PRIZE),
    _by_tile("danger", "my character's danger", high=2 * CLOSE, unit=4),
    _by_card("hand", "my cards, by kind", 2, _held),
    _by_card("my_shown", "characters in my hand that they have seen", 2, _showable),
    _by_card("their_shown", "characters that I know they hold", 2, _showable),
    _by_card("my_deck", "my deck; after a draft, its expected share of the cards that I have not seen", 4),
    _by_card("their_unseen", "the same for their deck, hidden hand and traps together", 4),
    _by_card("hand_prize", "the prize of activating each character in my hand", 1, _characters, MAX_PRIZE),
    Field("phase", "one-hot: the decision at hand", (len(Phase),), rows=_phases),
    Field("my_move", "I decide now"),
    Field("my_turn", "it is my turn"),
    Field("actions_left", "one-hot: 0 to 3", (MAX_ACTIONS + 1,), rows=_action_counts),
    Field("free_steps", "free steps left in this move", high=MAX_VALUE),
    Field("free_draw", "the next action draw is free"),
    Field("has_drawn", "there was an action draw this turn"),
    Field("has_teamed", "there was a team attack this turn"),
    Field("turns_left", "turns after this one", high=MAX_TURNS, unit=64),
    Field("last_turns", "how far we are into the last 8 turns", high=8, unit=8),
    Field("bounties", "bounty cards in both Back-Lots", (2,), high=MAX_CARDS, unit=4),
    Field("lead", "my bounty cards less theirs", low=-MAX_CARDS, high=MAX_CARDS, unit=4),
    Field("near_win", "for both: 2 if one bounty card short, 1 if two short", (2,), high=2, unit=2),
    Field("bounty_value", "both Back-Lots' value", (2,), high=MAX_VALUE * MAX_CARDS, unit=16),
    Field("best_bounty", "the value that a theft would take from each", (2,), high=MAX_VALUE, unit=2),
    Field("decision", "1 if a decision would go to me, -1 if to them", low=-1),
    Field("gate_swing", "how far a score would move the lead, for both", (2,), high=3, unit=2),
    Field("back_lot_defenses", "for both", (2,), high=MAX_DECK),
    Field("draw_perk", "who has the free draw perk", (2,)),
    Field("hand_sizes", "both hands' sizes", (2,), high=MAX_DECK, unit=8),
    Field("deck_sizes", "both decks' sizes", (2,), high=MAX_DECK, unit=32),
    Field("fell_short", "the defense that each lacked at their last defeat", (2,), high=CLOSE, unit=4),
    Field("drawn_since", "cards that each has drawn since, up to 8", (2,), high=8, unit=8),
    Field("characters_held", "characters in my hand", high=MAX_DECK, unit=2),
    Field("upgrades_held", "the sum of the attack upgrades in my hand", high=ALL_BONUSES, unit=4),
    Field("conditions_held", "the sum of my conditions", high=ALL_BONUSES, unit=2),
    Field("defense_held", "the sum of my defense upgrades", high=ALL_BONUSES, unit=4),
    Field("escapes_held", "my Tele-Portals and Bargaining Chips", high=MAX_DECK),
    Field("on_board", "both sides' characters", (2,), high=TILES, unit=2),
    Field("runners", "both sides' runners", (2,), high=TILES),
    Field("best_prize", "my best prize on the board, and in my hand", (2,), high=MAX_PRIZE, unit=2),
    Field("actor_row", "one-hot: the row of the selected character, on either side", (ROWS,)),
    Field("actor_column", "one-hot: its column, B to G", (COLUMNS - 2,)),
    Field("actor_attack", "its attack, or that of the character being activated", high=MAX_STAT, unit=2),
    Field("actor_defense", "its defense", high=MAX_STAT, unit=4),
    Field("actor_value", "its bounty value", high=MAX_VALUE, unit=2),
    Field("actor_skills", "its skills", high=_MAX_SKILLS, unit=2),
    Field("actor_danger", "if it is mine, its danger", high=2 * CLOSE, unit=4),
    Field("actor_nearness", "7 less its steps to a vacant enemy gate", high=MAX_STEPS, unit=4),
    Field("setting_trap", "the trap that I am setting: 1 stops, 2 defeats", high=2, unit=2),
    _by_option("gain", "by option: how far entering that tile would move the lead", high=MAX_PRIZE),
    _by_option("prize", "the actor's prize from there", high=MAX_PRIZE),
    _by_option("nearness", "7 less the steps from there to a vacant enemy gate", high=MAX_STEPS, unit=4),
    _by_option("danger", "the actor's danger there", high=2 * CLOSE, unit=4),
    _by_option("trap", "an enemy trap lies there"),
    _by_option("target", "what a duel would be worth against the enemy in range that way", high=MAX_PRIZE),
    _by_option("beats", "with all my actions I beat it: 2 with no cards, 1 with all of them", high=2),
    Field("aim", "one-hot: the attack's direction, as the attacker names it", (DIRECTIONS,)),
    Field("duel", "it is a duel for position"),
    Field("team", "one-hot: the ally's side of the target, as the attacker names it", (DIRECTIONS,)),
    Field("actions_combined", "the actions in it", high=MAX_COMBINED, unit=2),
    Field("attack_total", "its total so far", high=_MAX_TOTAL, unit=8),
    Field("defense_total", "the defense so far", low=-ALL_BONUSES, high=MAX_STAT + ALL_BONUSES, unit=8),
    Field("at_stake", "what a duel against the target would be worth", high=MAX_PRIZE, unit=2),
    Field("first_strike", "first strike will cancel the attack"),
    _margin("margin", "the total less the defense, from -4 to 4"),
    Field("winning", "as it stands, the attack wins"),
    Field("can_turn", "my upgrades and conditions could change that"),
    _margin("bare_margin", "the margin with 1, 2 and 3 actions and no cards", MAX_COMBINED),
    _margin("armed_margin", "the same with all of my cards", MAX_COMBINED),
    Field("team_wins", "with the ally on that side, the attack would win", (DIRECTIONS,)),
)
_ABILITY_FIELDS = _only(
    lambda r: r.has_abilities,
    _by_tile(
        "card",
        "the character's place in the card list, from 1; negative if face down",
        -MAX_KINDS,
        MAX_KINDS,
        16,
        has_role=False,
        names_card=True,
    ),
    _by_tile("duel_attack", "what a duel adds to its attack", -MAX_STAT, MAX_STAT, 2, when=_has_duel_numbers),
    _by_tile(
        "duel_defense", "what a duel adds to its defense", -MAX_STAT, MAX_STAT, 2, when=_has_duel_numbers
    ),
    _by_tile(
        "cap",
        "the most that an attack on it counts; 0 for no limit",
        high=MAX_STAT,
        unit=8,
        when=_has(Effect.CAP),
    ),
    _by_tile(
        "capture",
        "it captures an enemy whose defense is below this",
        high=MAX_STAT + 1,
        unit=8,
        when=_has(Effect.CAPTURE),
    ),
    _by_tile("spare_steps", "its moves this turn that would cost no action", high=MAX_FREE_STEPS),
    _by_tile("waiting", "it has yet to act at the start or end of this turn"),
    Field(
        "actor_card",
        "the selected character's place in the card list",
        high=MAX_KINDS,
        unit=16,
        has_role=False,
        names_card=True,
    ),
    _by_card(
        "my_back_lot", "my Back-Lot: items, perks, and characters that work from there", 2, _in_back_lots
    ),
    _by_card("their_back_lot", "the same for theirs", 2, _in_back_lots),
)
_QUESTION_FIELDS = _only(
    lambda r: r.has_questions,
    _by_card(
        "ability_card",
        "one-hot: the card whose ability asks",
        1,
        lambda r: np.flatnonzero(r.cards["triggers"]).tolist(),
        1,
    ),
    Field("ability_row", "one-hot: which of its abilities", (MAX_ABILITIES,)),
    Field("ability_effect", "one-hot: which of its effects, once it has come to them", (MAX_EFFECTS,)),
    _by_tile("involved", "1 for the character that this is about, -1 for its attacker or captor", low=-1),
    Field("threat", "one-hot: this answers an attack, a capture, a defeat or a theft", (len(THREATS),)),
    Field("cards_to_pick", "cards still to be named", high=MAX_FREE_STEPS),
)
_LIMIT_FIELDS = _only(
    lambda r: r.has_limits,
    _by_tile(
        "used", "how often it has used limited abilities this turn", high=MAX_ABILITIES * MAX_FREE_STEPS
    ),
    _by_card("my_used", "the same for the limits that I count by kind of card", 1, _limited, MAX_CARDS),
    _by_card("their_used", "the same for theirs", 1, _limited, MAX_CARDS),
)
_DISCARD_FIELDS = _only(
    lambda r: r.reads_discards,
    _by_card("my_discards", "my discards", 2),
    _by_card("their_discards", "the same for theirs", 2),
)
_GROUND_FIELDS = _only(
    lambda r: r.has_ground,
    _by_tile("tile_attack", "what the tile adds to attack", -MAX_BONUS, MAX_BONUS, 2),
    _by_tile("tile_defense", "what it adds to defense", -MAX_BONUS, MAX_BONUS, 2),
    _by_tile("tile_cost", "the actions that entering it takes, past the first", high=MAX_COMBINED - 1),
)
FIELDS = (
    *_PLAIN_FIELDS,
    *_ABILITY_FIELDS,
    *_QUESTION_FIELDS,
    *_LIMIT_FIELDS,
    *_DISCARD_FIELDS,
    *_GROUND_FIELDS,
    _by_tile(
        "attacks_left",
        "1 more than the attacks that it can still suffer this turn; 0 for no limit",
        high=MAX_FREE_STEPS + 1,
        when=lambda r: r.counts_attacks,
    ),
    Field(
        "traits",
        "for each trait that the deck gives, by tile: the character has it",
        (len(Trait), TILES),
        rows=lambda r: [trait for trait in Trait if r.traits >> trait & 1],
        has_role=False,
    ),
)
