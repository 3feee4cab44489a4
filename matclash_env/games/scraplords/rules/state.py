"""The state and the rules of ScrapLords."""

from enum import auto

import numpy as np

from matclash_env.cards.abilities import MAX_ABILITIES
from matclash_env.cards.firings import firing_log
from matclash_env.core.pile import MAX_DECK, pile_type
from matclash_env.core.state import LINE, record_type, state_type
from matclash_env.games.scraplords.rules.board import SQUARES, TILES
from matclash_env.games.scraplords.rules.cards import KIND_ROOM, MAX_CHAIN, MAX_KINDS, MAX_ORDERS, MAX_USES
from matclash_env.games.scraplords.rules.terms import Phase, Stat, Trait
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY, Trigger
from matclash_env.jit.bits import COUNTS
from matclash_env.jit.compiling import Code

MAX_TURNS = 1000
STEP_LIMIT = 1_000_000 * MAX_TURNS
MAX_CARDS = 2 * MAX_DECK
NO_ABILITY = -1
_MAX_TASKS = 8 * (MAX_CHAIN + 2)
"""The move, its own ability, and each ability of its chain keep fewer than 8 tasks waiting."""
_DECK_ROOM = MAX_DECK + -pile_type(MAX_DECK).itemsize % LINE
_WORDS = KIND_ROOM // COUNTS
SPANS = 3
"""A change ends with this turn, the next, or the one after. Its place is that turn's number modulo this."""
FOR_GOOD = SPANS


class Ending(Code):
    BOUNTIES = 0
    DECISION = auto()


class Way(Code):
    """How a bounty card came to a Back-Lot. A winning team attack and a capture count as duels."""

    DUEL = 0
    CLAIM = auto()
    GATE = auto()
    THEFT = auto()
    ITEM = auto()


class Moment(Code):
    """Of a turn."""

    ACTIONS = 0
    START = auto()
    END = auto()


class Source(Code):
    """Where the card of an ability lies."""

    BOARD = 0
    HAND = auto()
    BACK_LOT = auto()
    DISCARDS = auto()
    GONE = auto()  # The ability has lost track of it.


class Task(Code):
    """Something begun and not finished. The comments name the fields of TASK that each reads."""

    PLACE = 0  # `placing` goes to a gate, or beside `square`.
    STEPS = auto()  # `seat` moves `square` up to `count` times; `stage` is a Steps.
    JUMP = auto()  # `seat` puts `square` on one of `choices`.
    ATTACK = auto()  # `stage` is its phase, and `tile` where the attacker began it.
    CAPTURE = auto()  # `foe` takes whoever stands on `tile`, if their defense is below `count`.
    FALL = auto()  # `square` is defeated; `stage` is a Fate.
    ADVANCE = auto()  # `square` moves onto `tile`, if that is vacant.
    ARRIVE = auto()  # `square` meets what waits on its tile, having come from `tile`.
    THEFT = auto()  # `square` stands on an enemy gate, having come from `tile`.
    SCORE = auto()  # `square` leaves that gate.
    PICK = auto()  # `seat` names `count` cards in the phase `stage`; `card`, `row` and `index` may say which.
    EVENT = auto()  # `trigger` has befallen `subject`, a `card` of `seat`'s on `tile`; `stage` has who hears.
    REACT = auto()  # `stage`'s seat may answer that event from its hand.
    ABILITY = auto()  # `row` of `card`, which lies at `source`, has reached `stage` and `index`.


TASK = record_type(
    ("kind", np.int8),
    ("stage", np.int8),
    ("seat", np.int8),
    ("count", np.int8),
    # These three follow their characters, and are NOWHERE once those have left the board.
    ("square", np.int8),
    ("subject", np.int8),
    ("foe", np.int8),
    ("tile", np.int8),
    ("card", np.int16),
    ("row", np.int8),
    ("index", np.int8),
    ("branch", np.int8),
    ("trigger", np.int8),
    ("source", np.int8),
    ("is_cancelled", np.int8),
    ("squares", np.int64),  # The characters that an effect has yet to reach. It follows them too.
)

ATTACK = record_type(
    ("is_open", np.int8),
    ("attacker", np.int8),
    ("target", np.int8),  # A tile: the attack hits whoever stands there in the end.
    ("direction", np.int8),
    ("duel", np.int8),
    ("actions", np.int8),
    ("ally", np.int8),
    ("ordered", np.int8),  # A bit for each ability that either side has called on.
    ("upgrades", np.int32),
    ("defense_upgrades", np.int32),
)

NUMBERS = record_type(
    ("attack", np.int16, (2,)),  # Outside a duel, and in one.
    ("defense", np.int16, (2,)),
    ("first_strike", np.int16, (2,)),  # It cancels attacks of neighbours with this defense or less; or -1.
    ("steps", np.int16),  # The moves in a turn that cost no action.
    ("cap", np.int16),  # The most that an attack on it counts, or 0 for no limit.
    ("capture", np.int16),  # It captures enemies whose defense is below this; with 0, none.
    ("range", np.int16),
    ("skills", np.int16),  # As the observation has them.
    ("attacks", np.int16),  # The most attacks on it in a turn, or 0 for no limit.
)
"""A character's numbers, as printed or as abilities make them."""

CHANGE = record_type(("stats", np.int8, (len(Stat),)), ("traits", np.int16))

PIECE = record_type(
    ("stepped", np.int8),  # The free steps that it has had this turn.
    ("attacked", np.int8),  # The attacks on it this turn.
    ("kept", np.int8),  # Free steps that it keeps for later.
    ("spans", np.int8),  # A bit for each of `changes` that is not blank.
    ("is_on_loan", np.int8),  # It goes back to the Back-Lot when this turn ends.
    ("used", np.int8, (MAX_ABILITIES,)),  # How often each of its abilities has acted this turn.
    ("changes", CHANGE, (SPANS + 1,)),
)
"""What a character carries from tile to tile, and loses when it leaves the board."""

HOLDING = record_type(
    ("characters", np.int16),
    ("upgrades", np.int16),
    ("conditions", np.int16),
    ("defense", np.int16),
    ("escapes", np.int16),
)
"""What a card, or a whole hand, could add to a fight."""

_OF_THE_MOMENT = (
    ("phase", np.int8),
    ("first", np.int8),
    ("active", np.int8),  # Whose turn it is.
    ("actions_left", np.int8),
    ("free_steps", np.int8),  # Left in the move that is being asked about.
    ("selected", np.int8),  # The square of the character that the decision is about, or NOWHERE.
    ("has_drawn", np.int8),  # This turn, by an action draw.
    ("has_teamed", np.int8),
    ("moment", np.int8),
    ("is_stale", np.int8),  # Something has changed since `numbers` were worked out.
    ("task_count", np.int8),
    ("chain", np.int8),  # The abilities that the last move has set off.
    ("free_uses", np.int8),  # These three count up to the turn's limits.
    ("extra_actions", np.int8),
    ("retrieved", np.int8),
    # A step reads the large arrays at the end only where these, `altered` and `marked` say that it must.
    ("has_fired", np.int8),
    ("has_used", np.int8),
    ("traits", np.int16),  # A bit for each row of `having` that counts.
    ("has_newcomers", np.int8),  # Some of `newcomers` are above 0.
    ("turn", np.int16),
    ("placing", np.int16),  # The character or trap on its way from the hand to a tile, or NO_CARD.
    ("attack", ATTACK),
    # Sets of squares. The pairs go by owner.
    ("stopped", np.int64),
    ("weakened", np.int64),
    ("leaving", np.int64),  # Characters that are defeated or have scored, while their abilities act.
    ("waiting", np.int64),  # Those whose abilities for the start or end of this turn are still to come.
    ("altered", np.int64),  # Those whose `numbers` count. The others' are as printed.
    ("marked", np.int64),  # Those that have a piece. The others carry nothing.
    ("standing", np.int64, (2,)),
    ("fallen", np.int64, (2,)),
    ("trapped", np.int64, (2,)),
    ("hand_size", np.int16, (2,)),
    ("holding", HOLDING, (2,)),
    ("bounties", np.int16, (2,)),
    ("bounty_value", np.int16, (2,)),
    ("best_value", np.int16, (2,)),  # Of one card in the Back-Lot that could be stolen.
    ("fell_short", np.int32, (2,)),  # The defense that a seat lacked when it last lost a character.
    ("drawn_since", np.int16, (2,)),
    ("guards", np.int16, (2,)),  # Back-Lot defenses.
    ("draw_perks", np.int16, (2,)),
    # By square. An entry means something only where the sets above say so.
    ("character", np.uint8, (SQUARES,)),
    ("face_down", np.uint8, (SQUARES,)),
    ("trap", np.uint8, (SQUARES,)),
    ("tasks", TASK, (_MAX_TASKS,)),  # The last is worked on first.
)

STATE = state_type(
    *_OF_THE_MOMENT,
    # So that each row below starts a line of the processor's cache.
    ("_to_line", state_type(*_OF_THE_MOMENT)["_padding"]),
    # By seat, then kind of card.
    ("hand", np.int16, (2, KIND_ROOM)),
    ("shown", np.int16, (2, KIND_ROOM)),  # The part of a hand that both players know.
    ("undrawn", np.int16, (2, KIND_ROOM)),  # What `decks` holds.
    ("back_lot", np.int16, (2, KIND_ROOM)),
    ("decks", pile_type(_DECK_ROOM), (2,)),
    # Only decks with abilities use these. Each list is filled from its start, where a batch fetches ahead.
    ("having", np.int64, (len(Trait),)),  # The characters with each trait.
    ("numbers_place", np.int8, (SQUARES,)),  # By square, where `altered` says so.
    ("numbers", NUMBERS, (TILES,)),
    ("pieces_taken", np.int32),  # A bit for each place of `pieces`.
    ("piece_place", np.int8, (SQUARES,)),  # By square, where `marked` says so.
    ("pieces", PIECE, (TILES,)),
    ("choices", np.int64),  # The tiles among which the seat to move chooses.
    ("is_turned", np.int8),  # A state that the heuristic has made up for player 1, who is seat 0 in it.
    ("fired", firing_log(4 * MAX_CHAIN)),
    ("newcomers", np.int8, (2, KIND_ROOM)),  # Cards that have entered a Back-Lot, and have yet to act on it.
    ("used", np.uint8, (2, MAX_KINDS, MAX_ABILITIES)),  # Towards the limits that no piece counts.
    # Few steps read these.
    ("conditions", np.int16, (SQUARES,)),  # By square, where `weakened` says so.
    ("won", np.int16, (2, len(Way))),
    ("discards", np.int16, (2, KIND_ROOM)),
    ("boxed", np.int16, (KIND_ROOM,)),  # Left out of the game by a setup.
)

USE = record_type(
    ("phase", np.int8),  # In which it is played.
    ("ability", np.int8),  # Its row among the card's, or NO_ABILITY for what the card's type does.
    ("source", np.int8),  # The hand or the Back-Lot.
    ("actions", np.int8),
)

CARD = record_type(
    ("type", np.int16),
    ("value", np.int16),
    ("bonus", np.int16),
    ("first_steps", np.int16),  # The free steps that it is sure to get when activated.
    ("is_secure", np.int16),  # It cannot be stolen.
    ("toll", np.int16),  # The other cards that are discarded to play it.
    ("uses", USE, (MAX_USES,)),
    ("numbers", NUMBERS),
    ("holding", HOLDING),
    ("triggers", np.int64),  # A bit for each trigger of its abilities.
    ("tags", np.int64),
)

MANNER = record_type(
    ("source", np.int8),  # Where its card has to be.
    ("asks", np.int8),  # Its player may decline it: it says `may`, or has a cost.
    ("is_ordered", np.int8),  # Its player calls on it by an action of its own, so no event offers it.
    ("actions", np.int8),  # What `as an action` costs.
    ("minds_duels", np.int8),  # A condition asks whether there is a duel.
)
"""How an ability is used."""

GROUND = record_type(("attack", np.int16), ("defense", np.int16), ("surcharge", np.int16))
"""A tile's field effect. `surcharge` is what entering it costs past the first action."""

RULES = record_type(
    ("draft", np.bool_),
    ("owner_may_claim", np.bool_),
    ("scorer_counts", np.bool_),
    ("damage_lasts", np.bool_),
    ("traps_first", np.bool_),
    ("thief_chooses", np.bool_),
    ("has_abilities", np.bool_),  # Of cards, or the field effects of tiles.
    ("has_ground", np.bool_),
    ("has_changes", np.bool_),  # An ability changes a character for a time.
    ("has_limits", np.bool_),
    ("counts_attacks", np.bool_),  # A limit on them is above 1, so that the trait alone does not tell.
    ("minds_duels", np.bool_),
    ("minds_turns", np.bool_),  # A condition asks whose turn it is.
    ("has_questions", np.bool_),  # A decision can come in the midst of something else.
    ("reads_discards", np.bool_),
    ("counts_cards", np.bool_),  # An ability counts a hand or the discards.
    ("shows_cards", np.bool_),  # More than characters can be known in a hand.
    ("bounties_to_win", np.int16),
    ("turn_limit", np.int16),
    ("actions_per_turn", np.int16),
    ("duel_bonus", np.int16),
    ("first_strike_bonus", np.int16),
    ("kinds", np.int16),
    ("uses", np.int16),  # The most that any card has.
    # What the deck has, with a bit for each member of the enum.
    ("triggers", np.int64),
    ("off_board_triggers", np.int64),
    ("effects", np.int64),
    ("traits", np.int64),
    # Sets of kinds, COUNTS to a word.
    ("playable", np.int64, (len(Phase), MAX_USES, _WORDS)),  # Those with a use from the hand in that phase.
    ("usable", np.int64, (_WORDS,)),  # Those with a use from the Back-Lot.
    ("in_back_lot", np.int64, (len(Trigger), _WORDS)),  # Those that have the trigger there.
    ("in_hand", np.int64, (len(Trigger), _WORDS)),  # Those that answer it in the phase REACT.
    ("is_bounty", np.int16, (KIND_ROOM,)),
    ("matters_in_back_lot", np.int8, (KIND_ROOM,)),  # For more than its value.
    ("is_limited", np.int8, (KIND_ROOM,)),  # It has a limit that no piece counts.
    ("cards", CARD, (MAX_KINDS,)),
    ("deck", np.int16, (KIND_ROOM,)),  # The one that is drafted.
    ("decks", np.int16, (2, KIND_ROOM)),  # The two that are brought instead.
    ("ground", GROUND, (SQUARES,)),
    ("new_piece", PIECE),
    ("orders", np.int8, (MAX_KINDS, len(Phase), MAX_ORDERS)),  # The rows that `use_ability` calls on.
    ("manners", MANNER, (MAX_KINDS, MAX_ABILITIES)),
    ("abilities", VOCABULARY.record, (MAX_KINDS,)),
)
