"""The pieces that ScrapLords' wordings share: numbers, and the ways to name characters and cards.

Some forms fix a flag for the rules. `aimed`: the effect falls on its group. `chosen`: on one member of it,
whom the player picks. `own`: it is about the ability's own character. `moves`: that character has to move.
`asks`: the phase in which it has cards named. `shows`: it makes cards known in a hand.
"""

from matclash_env.cards.slots import Choice, Name, Number, Part, Slot
from matclash_env.cards.words import Also, Form
from matclash_env.games.scraplords.rules.board import Direction
from matclash_env.games.scraplords.rules.cards import MAX_BONUS, MAX_COMBINED, MAX_FREE_STEPS, MAX_STAT
from matclash_env.games.scraplords.rules.terms import Family, Group, Lasts, Measure, Pile, Region, Stat, Trait
from matclash_env.games.scraplords.rules.words.english import (
    FAMILIES,
    HANDS,
    PILES,
    REGIONS,
    TIMES,
    any_of,
    groups,
)

_FRIENDS = {
    "friends": Group.FRIENDS,
    "other friends": Group.OTHER_FRIENDS,
    "adjacent friends": Group.ADJACENT_FRIENDS,
}
_ENEMIES = {"enemies": Group.ENEMIES, "adjacent enemies": Group.ADJACENT_ENEMIES}
_BOTH = {
    "characters": Group.CHARACTERS,
    "other characters": Group.OTHER_CHARACTERS,
    "adjacent characters": Group.ADJACENT_CHARACTERS,
}
_OWN_PILES = (Pile.OWN_BACK_LOT, Pile.OWN_DISCARDS, Pile.BOARD_OR_OWN_BACK_LOT)
_FAMILIES = {
    "character": Family.CHARACTER,
    "bounty card": Family.BOUNTY,
    "perk": Family.PERK,
    "trap": Family.TRAP,
    "attack upgrade": Family.ATTACK_UPGRADE,
    "defense upgrade": Family.DEFENSE_UPGRADE,
}


def _singular(groups: dict[str, Group]) -> dict[str, Group]:
    return {words.replace("ies", "y").removesuffix("s"): group for words, group in groups.items()}


def _any_of(groups: dict[str, Group]) -> dict[str, Group]:
    """Such as `an adjacent friend`."""
    worded = {
        f"{'an' if words[0] in 'aeo' else 'a'} {words}": group for words, group in _singular(groups).items()
    }
    return {words.replace("an other", "another"): group for words, group in worded.items()}


def _cards(ending: str) -> Part:
    """Cards off the board. The noun ends as it is printed: in nothing, `s`, or `(s)` after a number."""

    def noun(words: str) -> str:
        return f"({words}{ending} | {words}(s))"

    return Part(
        Form(noun("card")),
        Form(
            f"{noun('card')} tagged {{tag}}",
            "{tag} card(s)",
            "{tags}",
            "card(s) with [the] ({tag} tag|keyword|trait | tag {tag})",
        ),
        Form(f"{noun('card')} named {{card}}", "[copy|copies of] {card_names} [card(s)]"),
        *(Form(noun(words), FAMILIES[family], family=family) for words, family in _FAMILIES.items()),
        *(
            Form(
                f"{noun(words)} tagged {{tag}}",
                f"{{tag}} {FAMILIES[Family.CHARACTER]}",
                family=_FAMILIES[words],
            )
            for words in ("character",)
        ),
        shown="CARDS",
    )


SLOTS: dict[str, Slot] = {
    "n": Number(1, MAX_FREE_STEPS),
    "actions": Number(1, MAX_COMBINED),
    "several": Number(2, MAX_COMBINED),
    "bonus": Number(-MAX_BONUS, MAX_BONUS, signed=True),
    "loss": Number(-MAX_BONUS, -1, signed=True),
    "limit": Number(1, MAX_STAT),
    "least": Number(1, MAX_STAT, field="least"),
    "most": Number(1, MAX_STAT, field="most"),
    "tag": Name("tag"),
    "card": Name("card"),
    # These are read, and never printed.
    "plus": Number(1, MAX_FREE_STEPS, signed=True),
    "gain": Number(1, MAX_BONUS),
    "drop": Number(-MAX_BONUS, -1, negative=True),
    "over": Number(1, MAX_FREE_STEPS, shift=1),
    "under": Number(0, MAX_FREE_STEPS, shift=-1),
    "above": Number(1, MAX_STAT, field="least", shift=1),
    "below": Number(1, MAX_STAT, field="most", shift=-1),
    "none": Part(Also("", negated=1)),
    "no_move": Part(Also("", trait=Trait.CANNOT_MOVE)),
    "no_attack": Part(Also("", trait=Trait.CANNOT_ATTACK)),
    "bounties": Part(Also("bounty|bounties [card(s)]", family=Family.BOUNTY, pile=Pile.OWN_BACK_LOT)),
    "own_pile": Choice("pile", {}, also={words: pile for words, pile in PILES.items() if pile in _OWN_PILES}),
    "own_back_lot": Part(Also("", pile=Pile.OWN_BACK_LOT)),
    "twice": Part(Also("", amount=2)),
    "attack": Part(Also("", stat=Stat.ATTACK)),
    "defense": Part(Also("", stat=Stat.DEFENSE)),
    "that": Part(Also("", group=Group.THAT, aimed=1)),
    "tags": Name("tag", plural=True),
    "card_names": Name("card", plural=True),
    "bound": Part(
        Also(
            "[a] {measure} [of] ({most} <or_less> | <at_most> {most} | (less|lower than"
            " | below|under) {below})"
        ),
        Also(
            "({most} <or_less> | <at_most> {most} | less than {below}) {measure} | {most} {measure} <or_less>"
        ),
        Also(
            "[a] {measure} [of] ({least} <or_more> | at least {least} | (more|greater than"
            " | above|over) {above})"
        ),
        Also(
            "({least} <or_more> | at least {least} | more than {above}) {measure}"
            " | {least} {measure} <or_more>"
        ),
    ),
    "picked": Part(
        Also("{some_friend} {which} [of your choice] @someone @chosen", aimed=1, chosen=1),
        Also("{some_enemy} {which} [of your choice] @someone @chosen", aimed=1, chosen=1, hostile=1),
    ),
    "some_friend": Choice("group", {}, also=any_of(*_FRIENDS.values(), *_BOTH.values())),
    "some_enemy": Choice("group", {}, also=any_of(*_ENEMIES.values())),
    "owned": Part(
        Also("<kind>|<kinds> {which} [<in_play>] | <friend>|<friends> {which}", group=Group.FRIENDS),
        Also(
            "other|another (<kind>|<kinds>|<friend>|<friends>) {which} [<in_play>]", group=Group.OTHER_FRIENDS
        ),
    ),
    "stat": Choice(
        "stat",
        {
            **dict.fromkeys(("attack",), Stat.ATTACK),
            **dict.fromkeys(("defense", "defence"), Stat.DEFENSE),
            **dict.fromkeys(("free steps", "free step"), Stat.STEPS),
            **dict.fromkeys(("range",), Stat.RANGE),
        },
        also={
            "atk|att|power|strength | attack power|value": Stat.ATTACK,
            "def|toughness|armor|armour | defense|defence value": Stat.DEFENSE,
            "movement|speed": Stat.STEPS,
            "attack range": Stat.RANGE,
        },
        shown="STAT",
    ),
    "measure": Choice(
        "measure",
        {measure.label: measure for measure in Measure},
        also={"atk|power": Measure.ATTACK, "defence|def": Measure.DEFENSE, "bounty [value]": Measure.VALUE},
        shown="NUMBER",
    ),
    "direction": Choice(
        "direction",
        {direction.label: direction for direction in Direction},
        also={
            "forwards|ahead": Direction.FORWARD,
            "backward(s)": Direction.BACK,
            "to the left": Direction.LEFT,
            "to the right": Direction.RIGHT,
        },
        shown="DIRECTION",
    ),
    "region": Choice(
        "region",
        {
            "on own gate": Region.OWN_GATE,
            "on an enemy gate": Region.ENEMY_GATE,
            "on a gate": Region.GATE,
            "in own half": Region.OWN_HALF,
            "in enemy half": Region.ENEMY_HALF,
        },
        also=REGIONS,
        shown="REGION",
    ),
    "pile": Choice(
        "pile",
        {
            "in your Back-Lot": Pile.OWN_BACK_LOT,
            "in their Back-Lot": Pile.ENEMY_BACK_LOT,
            "in a Back-Lot": Pile.BACK_LOTS,
            "in your discards": Pile.OWN_DISCARDS,
            "in their discards": Pile.ENEMY_DISCARDS,
            "on the board": Pile.BOARD,
            "on the board or in your Back-Lot": Pile.BOARD_OR_OWN_BACK_LOT,
            "on the board or in a Back-Lot": Pile.BOARD_OR_BACK_LOTS,
            "in the Back-Lot": Pile.OWN_BACK_LOT,
            "on the board or in the Back-Lot": Pile.BOARD_OR_OWN_BACK_LOT,
        },
        also=PILES,
        shown="PILE",
    ),
    "hand": Choice("pile", {"in your hand": Pile.OWN_HAND, "in their hand": Pile.ENEMY_HAND}, also=HANDS),
    "lasts": Choice(
        "lasts",
        {
            "this turn": Lasts.THIS_TURN,
            "until your next turn": Lasts.UNTIL_OWN_TURN,
            "through your next turn": Lasts.THROUGH_OWN_TURN,
            "through their next turn": Lasts.THROUGH_ENEMY_TURN,
            "for good": Lasts.FOR_GOOD,
        },
        also=TIMES,
        shown="TIME",
    ),
    # No wording has this one. Forms fix it, so that `for each enemy` does not turn an effect's price round.
    "hostile": Choice("hostile", {"hostile": 1}, hostile=(1,)),
    # Characters
    "friends": Choice(
        "group", _FRIENDS | _BOTH, also=groups("s", *(_FRIENDS | _BOTH).values()), shown="MEMBERS"
    ),
    "enemies": Choice("group", _ENEMIES, also=groups("s", *_ENEMIES.values()), shown="MEMBERS"),
    "friend": Choice(
        "group", _singular(_FRIENDS | _BOTH), also=groups("", *(_FRIENDS | _BOTH).values()), shown="MEMBER"
    ),
    "enemy": Choice("group", _singular(_ENEMIES), also=groups("", *_ENEMIES.values()), shown="MEMBER"),
    "group": Choice(
        "group",
        _FRIENDS | _ENEMIES | _BOTH,
        also=groups("s", *(_FRIENDS | _ENEMIES | _BOTH).values()),
        shown="MEMBERS",
    ),
    "member": Choice(
        "group",
        _singular(_FRIENDS | _ENEMIES | _BOTH),
        also=groups("", *(_FRIENDS | _ENEMIES | _BOTH).values()),
        shown="MEMBER",
    ),
    "a_friend": Choice("group", _any_of(_FRIENDS), also=any_of(*_FRIENDS.values()), shown="FRIEND"),
    "anyone": Choice(
        "group", _any_of(_FRIENDS | _ENEMIES), also=any_of(*(_FRIENDS | _ENEMIES).values()), shown="ANYONE"
    ),
    "role": Choice(
        "group",
        {
            "that character": Group.THAT,
            "the thief": Group.THIEF,
            "the attacker": Group.ATTACKER,
            "the target": Group.TARGET,
            "the captor": Group.ATTACKER,
        },
        also={
            "that <a_card>|enemy|ally|friend | it|them @that": Group.THAT,
            "the <unit>|enemy|card that attacked|defeated|destroyed|killed it|this": Group.ATTACKER,
            "the|that attacking <a_card>|enemy|ally | its|that attacker": Group.ATTACKER,
            "the defender | the defending <a_card>|enemy|ally | its target": Group.TARGET,
        },
        shown="ROLE",
    ),
    "neighbour": Choice(
        "group",
        {
            "a friend": Group.OTHER_FRIENDS,
            "an adjacent friend": Group.ADJACENT_FRIENDS,
            "an enemy": Group.ENEMIES,
            "an adjacent enemy": Group.ADJACENT_ENEMIES,
            "an adjacent character": Group.ADJACENT_CHARACTERS,
            "another friend": Group.OTHER_FRIENDS,
            "a chosen friend": Group.OTHER_FRIENDS,
            "a chosen adjacent friend": Group.ADJACENT_FRIENDS,
            "a chosen enemy": Group.ENEMIES,
            "a chosen adjacent enemy": Group.ADJACENT_ENEMIES,
        },
        also=dict.fromkeys(any_of(Group.FRIENDS), Group.OTHER_FRIENDS)
        | any_of(Group.OTHER_FRIENDS, Group.ADJACENT_FRIENDS, *_ENEMIES.values(), Group.ADJACENT_CHARACTERS),
        shown="NEIGHBOUR",
    ),
    "which": Part(
        Form(""),
        Form("tagged {tag}"),
        Form("named {card}"),
        Form("{region}"),
        Form("tagged {tag} {region}"),
        Form("named {card} {region}"),
        Form("with {measure} {most} or less"),
        Form("with {measure} {least} or more"),
        Also("[that|who is|are] {region}"),
        Also(
            "(with | that|who has|have) ({bound} | [the|a] ({tag} tag|keyword|trait | tag {tag})) [{region}]"
        ),
        Also("called {card}"),
        shown="[WHICH]",
    ),
    "one": Part(
        Form("a chosen {friend} {which} @someone @chosen", aimed=1, chosen=1),
        Form("a chosen {enemy} {which} @someone @chosen", aimed=1, chosen=1, hostile=1),
        Form("{role} @role", aimed=1),
        Also("{picked}"),
        Also("<choose> <them> | choose|select|pick {picked} to|who|that"),
        shown="ONE",
    ),
    "many": Part(
        Form(
            "[all] {friends} {which}",
            "<all> {friends} {which}",
            "each|every {friend} {which}",
            "each of [the] {friends} {which}",
            aimed=1,
        ),
        Form(
            "[all] {enemies} {which}",
            "<all> {enemies} {which}",
            "each|every {enemy} {which}",
            "each of [the] {enemies} {which}",
            aimed=1,
            hostile=1,
        ),
        shown="GROUP",
    ),
    "whole_group": Part(
        Form("[all] {friends}", aimed=1), Form("[all] {enemies}", aimed=1, hostile=1), shown="GROUP"
    ),
    "whom": Part(Form("{one}"), Form("{many}"), shown="WHOM"),
    "partner": Part(
        Form("{neighbour} {which}", "{neighbour} {which} of your choice", aimed=1, chosen=1),
        Form("{role}", aimed=1),
        Also("{card}", group=Group.OTHER_FRIENDS, aimed=1, chosen=1),
        shown="PARTNER",
    ),
    # Cards, and things to count
    "one_card": _cards(""),
    "cards": _cards("s"),
    "so_many": _cards("(s)"),
    "piled": Part(
        Form("{one_card} {pile}"),
        Form("card {hand}"),
        Also("{bounties} [that] you have|own|hold"),
        shown="CARD-IN-PILE",
    ),
    "thing": Part(Form("{member} {which}", "of [the] {group} {which}"), Form("{piled}"), shown="THING"),
    "things": Part(Form("{group} {which}"), Form("{cards} {pile}"), Form("cards {hand}"), shown="THINGS"),
}
