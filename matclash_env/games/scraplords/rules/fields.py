"""The observation's layout. In a pair, the observer comes first."""

from collections.abc import Sequence

from matclash_env.core.observation import Field
from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import Record
from matclash_env.games.scraplords.rules.abilities import (
    has_trigger,
)
from matclash_env.games.scraplords.rules.board import (
    COLUMNS,
    DIRECTIONS,
    GATES_A_SIDE,
    MAX_STEPS,
    ROWS,
    TILES,
)
from matclash_env.games.scraplords.rules.cards import (
    ACTIONS_A_TURN,
    ALL_BONUSES,
    CHARACTERS,
    HELD,
    KIND_ROOM,
    MAX_BONUS,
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
from matclash_env.games.scraplords.rules.state import MAX_CARDS, MAX_TURNS, Phase
from matclash_env.games.scraplords.rules.vocabulary import Trigger

MINE, THEIRS = 0, 1
STOPPED = 0.5
THEIR_TRAP, MY_STOPPING_TRAP, MY_DEFEATING_TRAP = -1, 1, 2
_PHASES = len(Phase)
_MAX_TOTAL = ACTIONS_A_TURN * (MAX_STAT + ALL_BONUSES) + MAX_BONUS + MAX_STAT
_MAX_SKILLS = 2 * MAX_RANGE - 1


def _by_tile(name: str, meaning: str, low: float = 0, high: float = 1, unit: float = 1) -> Field:
    return Field(name, meaning, (TILES,), low, high, unit)


def _by_card(name: str, meaning: str, unit: float) -> Field:
    return Field(name, meaning, (KIND_ROOM,), high=MAX_DECK, unit=unit)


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
    _by_tile("traps", "field tiles only: -1 theirs, 1 mine that stops, 2 mine that defeats", -1, 2),
    _by_tile("prize", "on my turn, my character's prize; -1 for an enemy runner", -1, MAX_PRIZE),
    _by_tile("danger", "my character's danger", high=2 * CLOSE, unit=4),
    _by_card("hand", "my cards, by kind", 2),
    _by_card("my_shown", "characters in my hand that they have seen", 2),
    _by_card("their_shown", "characters that I know they hold", 2),
    _by_card("my_deck", "my deck; after a draft, its expected share of the cards that I have not seen", 4),
    _by_card("their_unseen", "the same for their deck, hidden hand and traps together", 4),
    Field("hand_prize", "the prize of activating each character in my hand", (KIND_ROOM,), high=MAX_PRIZE),
    Field("phase", "one-hot: the decision at hand", (_PHASES,)),
    Field("my_move", "I decide now"),
    Field("my_turn", "it is my turn"),
    Field("actions_left", "one-hot: 0 to 3", (ACTIONS_A_TURN + 1,)),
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
    Field("actions_combined", "the actions in it", high=ACTIONS_A_TURN, unit=2),
    Field("attack_total", "its total so far", high=_MAX_TOTAL, unit=8),
    Field("defense_total", "the defense so far", low=-ALL_BONUSES, high=MAX_STAT + ALL_BONUSES, unit=8),
    Field("at_stake", "what a duel against the target would be worth", high=MAX_PRIZE, unit=2),
    Field("first_strike", "first strike will cancel the attack"),
    _margin("margin", "the total less the defense, from -4 to 4"),
    Field("winning", "as it stands, the attack wins"),
    Field("can_turn", "my upgrades and conditions could change that"),
    _margin("bare_margin", "the margin with 1, 2 and 3 actions and no cards", ACTIONS_A_TURN),
    _margin("armed_margin", "the same with all of my cards", ACTIONS_A_TURN),
    Field("team_wins", "with the ally on that side, the attack would win", (DIRECTIONS,)),
)
_ABILITY_FIELDS = (
    _by_tile(
        "card",
        "the character's place in the card list, from 1; negative if face down",
        -MAX_KINDS,
        MAX_KINDS,
        16,
    ),
    _by_tile("duel_attack", "what a duel adds to its attack", -MAX_STAT, MAX_STAT, 2),
    _by_tile("duel_defense", "what a duel adds to its defense", -MAX_STAT, MAX_STAT, 2),
    _by_tile("cap", "the most that an attack on it counts; 0 for no limit", high=MAX_STAT, unit=8),
    _by_tile("capture", "it captures an enemy whose defense is below this", high=MAX_STAT + 1, unit=8),
    _by_tile("spare_steps", "its moves this turn that would cost no action", high=MAX_FREE_STEPS),
    _by_tile("waiting", "it has yet to act at the end of this turn"),
    Field("actor_card", "the selected character's place in the card list", high=MAX_KINDS, unit=16),
    _by_card("my_back_lot", "my Back-Lot: items, perks, and characters that work from there", 2),
    _by_card("their_back_lot", "the same for theirs", 2),
)
"""Only in a deck with abilities."""
FIELDS = _PLAIN_FIELDS + _ABILITY_FIELDS


def observed(r: Record) -> dict[str, Sequence[int]]:
    kinds = range(r.kinds)
    characters = [card for card in kinds if is_among(r, card, CHARACTERS)]
    rows: dict[str, Sequence[int]] = {
        "traps": range(GATES_A_SIDE, TILES - GATES_A_SIDE),
        "hand": [card for card in kinds if is_among(r, card, HELD)],
        **dict.fromkeys(("my_deck", "their_unseen"), kinds),
        **dict.fromkeys(("my_shown", "their_shown", "hand_prize"), characters),
    }
    if not r.has_abilities:
        return rows | {"phase": range(Phase.SWAP)} | {field.name: () for field in _ABILITY_FIELDS}
    in_back_lots = [
        card for card in kinds if not is_among(r, card, HELD) or has_trigger(r, card, Trigger.BACK_LOT)
    ]
    return rows | dict.fromkeys(("my_back_lot", "their_back_lot"), in_back_lots)
