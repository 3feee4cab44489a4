"""ScrapLords' words for abilities."""

from enum import auto

from matclash_env.cards.abilities import Vocabulary
from matclash_env.cards.phrases import Choice, Name, Number, Phrase
from matclash_env.games.scraplords.rules.board import Direction
from matclash_env.games.scraplords.rules.cards import MAX_BONUS, MAX_FREE_STEPS, MAX_STAT
from matclash_env.jit.compiling import Code


class Trigger(Code):
    ALWAYS = 0
    BACK_LOT = auto()
    TO_ACTIVATE = auto()
    ACTIVATION = auto()
    END_OF_TURN = auto()
    ACTION = auto()
    ATTACKING = auto()
    DEFENDING = auto()


class Condition(Code):
    """The first four ask where a character stands."""

    ON_OWN_GATE = 0
    IN_ENEMY_HALF = auto()
    BESIDE_FRIEND = auto()
    BESIDE_ENEMY = auto()
    DUEL = auto()
    AHEAD = auto()
    BEHIND = auto()
    IN_PLAY = auto()
    ON_YOUR_SIDE = auto()


class Effect(Code):
    BOOST = 0
    LEND = auto()
    CAP = auto()
    CAPTURE = auto()
    NEEDS_IN_PLAY = auto()
    NEEDS_ON_YOUR_SIDE = auto()
    DRAW = auto()
    STEPS = auto()
    MOVE = auto()
    SWAP = auto()
    RETURN = auto()
    WEAKEN = auto()
    CALL_OFF = auto()


class Stat(Code):
    ATTACK = 0
    DEFENSE = auto()
    STEPS = auto()


class Group(Code):
    """Of characters that stand on the board. A character is one of its own friends."""

    FRIENDS = 0
    OTHER_FRIENDS = auto()
    ADJACENT_FRIENDS = auto()
    ENEMIES = auto()
    ADJACENT_ENEMIES = auto()


_LASTING = (Trigger.ALWAYS, Trigger.BACK_LOT)
_IN_A_FIGHT = (Trigger.ATTACKING, Trigger.DEFENDING)
_ON_YOUR_TURN = (Trigger.ACTIVATION, Trigger.END_OF_TURN, Trigger.ACTION)
_BOOSTED = (Trigger.ALWAYS, *_IN_A_FIGHT)
_ON_THE_BOARD = (*_BOOSTED, *_ON_YOUR_TURN)
_PLURALS = {group.label.replace("_", " "): group for group in Group}
_SINGULARS = {words.replace("ies", "y").removesuffix("s"): group for words, group in _PLURALS.items()}
_STATS = {"attack": Stat.ATTACK, "defense": Stat.DEFENSE, "defence": Stat.DEFENSE}


def _with_a_bonus(effect: Effect, before: str, after: str, only: tuple[Trigger, ...]) -> Phrase:
    return Phrase(
        effect, *(f"{before} {bonus} {after}" for bonus in ("{stat} {bonus}", "{bonus} {stat}")), only=only
    )


VOCABULARY = Vocabulary(
    slots={
        "n": Number(1, MAX_FREE_STEPS),
        "bonus": Number(-MAX_BONUS, MAX_BONUS, signed=True),
        "loss": Number(-MAX_BONUS, -1, signed=True),
        "limit": Number(1, MAX_STAT),
        "stat": Choice("stat", _STATS | {"free steps": Stat.STEPS, "free step": Stat.STEPS}),
        "group": Choice("group", _PLURALS),
        "member": Choice("group", _SINGULARS),
        "partner": Choice(
            "group", {"a friend": Group.OTHER_FRIENDS, "an adjacent friend": Group.ADJACENT_FRIENDS}
        ),
        "direction": Choice("direction", {direction.label: direction for direction in Direction}),
        "tag": Name("tag"),
        "card": Name("card"),
    },
    triggers=[
        Phrase(Trigger.ALWAYS, "always"),
        Phrase(Trigger.BACK_LOT, "in the Back-Lot", "in|from [your] Back-Lot", "from the Back-Lot"),
        Phrase(Trigger.TO_ACTIVATE, "to activate|play"),
        Phrase(Trigger.ACTIVATION, "on activation|play", "when activated"),
        Phrase(Trigger.END_OF_TURN, "at [the] end of [the|your] turn"),
        Phrase(Trigger.ACTION, "as an action"),
        Phrase(Trigger.ATTACKING, "when attacking"),
        Phrase(Trigger.DEFENDING, "when defending|attacked"),
    ],
    conditions=[
        Phrase(Condition.ON_OWN_GATE, "on [its|your] own gate", only=_ON_THE_BOARD),
        Phrase(Condition.IN_ENEMY_HALF, "in [the] enemy half", only=_ON_THE_BOARD),
        Phrase(Condition.BESIDE_FRIEND, "beside a friend", only=_ON_THE_BOARD),
        Phrase(Condition.BESIDE_ENEMY, "beside an enemy", only=_ON_THE_BOARD),
        Phrase(Condition.DUEL, "in a duel", only=(*_LASTING, *_IN_A_FIGHT)),
        Phrase(Condition.AHEAD, "[you are] ahead"),
        Phrase(Condition.BEHIND, "[you are] behind"),
        Phrase(Condition.IN_PLAY, "{card} is in play"),
        Phrase(Condition.ON_YOUR_SIDE, "{card} is on your side"),
    ],
    effects=[
        _with_a_bonus(Effect.BOOST, "[gain|gains|gets]", "", _BOOSTED),
        _with_a_bonus(Effect.BOOST, "[gain|gains|gets]", "for each {member}", _BOOSTED),
        _with_a_bonus(Effect.BOOST, "[gain|gains|gets]", "for each {member} tagged {tag}", _BOOSTED),
        _with_a_bonus(Effect.LEND, "[all] {group} get|gain", "", _LASTING),
        _with_a_bonus(Effect.LEND, "[all] {group} tagged {tag} get|gain", "", _LASTING),
        Phrase(Effect.CAP, "cap attacks on it at {limit}", "cap attacks at {limit}", only=[Trigger.ALWAYS]),
        Phrase(Effect.CAPTURE, "capture|captures by moving", only=[Trigger.ALWAYS], amount=MAX_STAT),
        Phrase(Effect.CAPTURE, "capture|captures by moving up to defense {limit}", only=[Trigger.ALWAYS]),
        Phrase(Effect.NEEDS_IN_PLAY, "needs {card} in play", only=[Trigger.TO_ACTIVATE]),
        Phrase(Effect.NEEDS_ON_YOUR_SIDE, "needs {card} on your side", only=[Trigger.TO_ACTIVATE]),
        Phrase(Effect.DRAW, "draw {n} [card(s)]", only=_ON_YOUR_TURN),
        Phrase(Effect.STEPS, "take {n} free step(s)", "move|moves {n} [tile(s)]", only=_ON_YOUR_TURN),
        Phrase(Effect.MOVE, "move|moves {direction}", only=_ON_YOUR_TURN),
        Phrase(Effect.SWAP, "swap [places] with {partner}", only=[Trigger.ACTION]),
        Phrase(Effect.SWAP, "swap [places] with {partner} tagged {tag}", only=[Trigger.ACTION]),
        Phrase(
            Effect.RETURN,
            "return to [the|your] hand",
            only=(Trigger.END_OF_TURN, Trigger.ACTION, Trigger.DEFENDING),
        ),
        Phrase(Effect.WEAKEN, "[the] target gets defense {loss}", only=[Trigger.ATTACKING]),
        Phrase(Effect.CALL_OFF, "call off the attack", only=[Trigger.DEFENDING]),
    ],
)
