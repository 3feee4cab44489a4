"""The English that ScrapLords' wordings share, in the notation of `cards/wording.py`."""

from matclash_env.games.scraplords.rules.terms import Family, Group, Lasts, Pile, Region


def groups(ending: str, *wanted: Group) -> dict[str, Group]:
    """The ways to name a group, or with no ending one of its members: `other Robots you control`."""
    plain, kind, friend = (f"<{noun}{ending}>" for noun in ("plain_kind", "kind", "friend"))
    enemy = "<enemies>" if ending else "<enemy>"
    wordings = {
        Group.FRIENDS: f"{friend} | your [own] ({kind} | {friend})",
        Group.OTHER_FRIENDS: f"other|another {friend} | your other ({kind} | {friend})",
        Group.ADJACENT_FRIENDS: (
            f"[other|another] (<near> {friend} | {friend} <beside_it>) | your <near> ({kind} | {friend})"
            f" | your ({kind} | {friend}) <beside_it>"
        ),
        Group.ENEMIES: enemy,
        Group.ADJACENT_ENEMIES: f"<near> {enemy} | {enemy} <beside_it>",
        Group.CHARACTERS: plain,
        Group.OTHER_CHARACTERS: f"other|another {plain}",
        Group.ADJACENT_CHARACTERS: f"[other|another] (<near> {kind} | {kind} <beside_it>)",
    }
    return {f"({wordings[group]}) [<in_play> @closing]": group for group in wanted}


def any_of(*wanted: Group) -> dict[str, Group]:
    """Such as `an adjacent ally`, or `one of your Robots`."""
    return {
        **{f"(<a> | ?another) ({wording})": group for wording, group in groups("", *wanted).items()},
        **{f"[any] one|1 of [the] ({wording})": group for wording, group in groups("s", *wanted).items()},
    }


SNIPPETS = {
    "unit": "character|unit|creature|fighter|minion [card]",
    "units": "characters|units|creatures|fighters|minions | character cards",
    "plain_kind": "[{tag}] <unit> | {tag} | {card}",
    "plain_kinds": "[{tag}] <units> | {tags} | {card_names}",
    "kind": "<plain_kind> | [{tag}] card",
    "kinds": "<plain_kinds> | [{tag}] cards",
    "friend": "[{tag}] friend|ally|teammate | friendly|allied|ally <kind> | <kind> <you_control>",
    "friends": "[{tag}] friends|allies|teammates | friendly|allied|ally <kinds> | <kinds> <you_control>",
    "enemy": "[{tag}] enemy|foe | <hostile> <kind> | <kind> [that] <opponent> controls",
    "enemies": "[{tag}] enemies|foes | <hostile> <kinds> | <kinds> [that] <opponent> controls",
    "hostile": "enemy|opposing|hostile | <their>",
    "a_card": "card|one|character|unit|creature|fighter|minion|item|bounty|perk|trap",
    "a": "a|an|any|one|1|target | a|an|one chosen|target|selected | the chosen|selected | chosen | any one",
    "all": "all [of] [the] | the",
    "you_control": "[that] you control|own|have | on your side|team | of yours",
    "near": "[directly|orthogonally] adjacent|neighboring|neighbouring|nearby|adjoining",
    "next_to": "[directly] (beside|touching | next|adjacent to)",
    "beside_it": "[that|who is|are] [standing] (<next_to> <it> | in|on <near> <tile>)",
    "in_play": "in play | on the board|field|battlefield",
    "tile": "tile(s)|space(s)|square(s)|step(s)",
    "gate": "gate(s) [tile(s)|row]",
    "half": "half [of the board|field] | side of the board|field|map | territory",
    "back_lot": "Back-Lot(s)",
    "discards": "discards|graveyard | discard [pile] | scrap pile|heap",
    "theirs": "<their> | the|an enemy [s] | enemy [s] | an|the opposing",
    "duel": "duel(s) [for position]",
    "defeated": """
        (defeated|destroyed|killed|beaten|scrapped|slain|KO'd|eliminated | knocked out)
        [in battle|combat | by (an enemy | <opponent>)]""",
    "defeats": "defeats|destroys|kills|beats|slays | knocks out",
    "defeat": "defeat|destroy|kill | knock out",
    "activated": "activated|played|deployed|summoned",
    "enters": """
        enters|arrives
        | (enters|joins | (comes | is put|placed) into|onto|on) (play | the board|field|battlefield|game)
        | enters [through] your <gate> | becomes active""",
    "a_foe": (
        """
        an|a|another|any (enemy|opposing|opponent's character|unit|card|creature
        | enemy|opponent|foe|character|unit)"""
    ),
    "a_thief": "a|an|any ([enemy] thief|enemy|opponent [<unit>] | <hostile> <unit>) | <opponent>",
    "your_turn": "[the|your | each of your] turn(s)",
    "cannot": "can|may not | do|does not | is|are (unable | not able|allowed) to | can|may never",
    "does_not": "does|do not | never",
    "immune": "[is|are] (immune to | unaffected by | not affected by)",
    "it_is": "<it> (is|stands|was|remains|sits) [standing] | @not_after=subject [standing] | you are",
    # The subject of an effect. The one before it goes on after `and`.
    "own": "(!and | ^and @not_after=subject) | <it>",
    "one": """
        @subject_starts {one} @subject_ends @subject
        | ^and @after=chosen {that} @subject @chosen | ^and @after=role @same_subject @subject @role""",
    "many": """
        @subject_starts {many} @subject_ends @subject @group
        | ^and @after=group @same_subject @subject @group""",
    "gets": "[each|all|also] get(s)|gain(s)|has|have|receive(s)|suffer(s)",
    "bonus": """
        ({stat} {bonus} | {bonus} [<extra>] [to [its|their]] {stat} [bonus]
        | a {bonus} (bonus to {stat} | {stat} bonus)
        | {gain} <extra> {stat} | an <extra> {gain} {stat} | {drop} less|fewer {stat}
        | {bonus} {attack} / @next {bonus} {defense} | {bonus} [to] [both] {stat} and @next {stat}) @both""",
    "gains": """
        [<gets>] <bonus> | <gets> {gain} {stat} | lose(s) {drop} {stat}
        | deal(s)|do|does ({bonus} | {gain} <extra> | {drop} less) damage {attack}
        | {bonus} damage {attack}""",
    "gains_both": "[<gets>] {bonus} {stat} and @next {bonus} {stat} @both",
    "raised": """
        (is|are increased|raised|boosted | goes up | increases|rises) by {gain}
        | (is|are reduced|lowered|decreased | goes down | decreases|drops) by {drop}""",
    "for_each": "for each|every | per",
    "steps": (
        "{n} [<extra>] free step(s)|move(s)|movement | an <extra> free {single} step|move"
        " | {n} <extra> step(s)"
    ),
    "tiles": "[up to] [an <extra>] {n} [<extra>|free|single] [<tile>] [in any direction] [<for_free>]",
    "at_most": "at most | no more than | up to | a maximum of",
    "or_less": "or less|lower|fewer|below|under",
    "or_more": "or more|higher|greater|above | +",
    "at_least": "at least {n} | {n} <or_more> | more than {over}",
    "few": "<at_most> {n} | {n} <or_less> | fewer|less than {under}",
    "times": "{n} time(s) | once {single} | twice {twice}",
    "for_this_attack": "(for|against|during|in) this|that|the|one|an attack",
    "a_pile": "your <back_lot> {own_back_lot}",
    "this": "this [<a_card>] | {self}",
    "play_this": "play|activate|deploy|summon [<it>]",
    "only_if": """
        [you may|can] only <play_this> if|while|when | [you may|can] <play_this> only if|while|when
        | [<it>] can|may (only be <activated> | be <activated> only) if|while|when
        | (you <cannot> <play_this> | [<it>] <cannot> be <activated>) unless""",
    "choose": "choose|select|pick {picked} (.|:|,|;|and) [then]",
    "them": "it | that <a_card>|enemy|ally|friend",
    "any_friend": (
        "(<a>|another | at least one|1) [other] <friend> | one|any of your [other] <kinds> | any <friends>"
    ),
    "any_enemy": "(<a> | at least one|1) <enemy> | any <enemies>",
    "no_friend": """
        {none} (no [other] <friend>|<friends> is|are (<near> | <next_to> <it>) | [<it> is] alone|isolated
        | <it> has no (<near> <friend>|<friends> | <friend>|<friends> <next_to> <it>))""",
    "no_enemy": """
        {none} (no <enemy>|<enemies> is|are (<near> | <next_to> <it>)
        | <it> has no (<near> <enemy>|<enemies> | <enemy>|<enemies> <next_to> <it>))""",
    "where_they_are": "[while|when|if | as long as] [they are] {region}",
    "the_target": "[the|its] target|defender | the defending <a_card>|enemy",
    "a_defense": "defense|defence|def",
    "by_moving": "by moving|stepping [onto|into|on (it|them | its|their <tile>)]",
    "up_to_defense": """
        [a] <a_defense> [of] ({limit} <or_less> | <at_most> {limit})
        | ({limit} <or_less> | <at_most> {limit}) <a_defense>""",
    "to_a_free_tile": "to|into|onto a|an|any (<near> [<vacant>] | <vacant> <near>) <tile>",
    "vacant": "empty|vacant|free|open",
    "one_tile": "{direction} [one|1|a [single] <tile>] | one|1|a [single] [<tile>] {direction}",
    "needs": "[<it>] need(s)|require(s) [:]",
}

REGIONS = {
    "[standing] on|at ([one of] your [own] | [a|an] own|friendly|allied) <gate>": Region.OWN_GATE,
    "[standing] on|at [one of] <theirs> <gate>": Region.ENEMY_GATE,
    "[standing] on|at a|any <gate>": Region.GATE,
    "[standing] in|on (your [own] | own|friendly) <half>": Region.OWN_HALF,
    "[standing] in|on <theirs> <half>": Region.ENEMY_HALF,
}
PILES = {
    "in [your [own] | the] <back_lot> | [that] you have claimed|captured|banked|secured": Pile.OWN_BACK_LOT,
    "in <theirs> <back_lot>": Pile.ENEMY_BACK_LOT,
    "in a|any|either|both|all <back_lot>": Pile.BACK_LOTS,
    "in your|the <discards>": Pile.OWN_DISCARDS,
    "in <theirs> <discards>": Pile.ENEMY_DISCARDS,
    "on the field|battlefield": Pile.BOARD,
    "<in_play> or in your|the <back_lot> | in your|the <back_lot> or <in_play>": Pile.BOARD_OR_OWN_BACK_LOT,
    "<in_play> or in a|any|either <back_lot>": Pile.BOARD_OR_BACK_LOTS,
}
HANDS = {"in [your] hand": Pile.OWN_HAND, "in <theirs> hand": Pile.ENEMY_HAND}
TIMES = {
    "until [the] end of [the|your|this] turn": Lasts.THIS_TURN,
    "for [the rest of] this|the turn | during this turn": Lasts.THIS_TURN,
    "until [the start|beginning of] your next turn": Lasts.UNTIL_OWN_TURN,
    "until [the] end of your next turn | during|on your next turn": Lasts.THROUGH_OWN_TURN,
    "(during|on|for | until [the] end of) (<theirs> | its) next turn": Lasts.THROUGH_ENEMY_TURN,
    "permanently|forever | for the rest of the game": Lasts.FOR_GOOD,
}
FAMILIES = {
    Family.CHARACTER: "character(s)|unit(s)|creature(s) [card(s)]",
    Family.BOUNTY: "bounty|bounties",
    Family.PERK: "perk card(s)",
    Family.TRAP: "trap card(s)",
    Family.ATTACK_UPGRADE: "attack upgrade card(s)",
    Family.DEFENSE_UPGRADE: "defense|defence upgrade(s) [card(s)]",
}
