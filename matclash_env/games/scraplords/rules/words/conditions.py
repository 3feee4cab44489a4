"""What an ability needs: a place, a limit, costs and conditions."""

from typing import Any

from matclash_env.cards.words import Also, Form, More, Word, Words
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.games.scraplords.rules.words.triggers import (
    IN_A_FIGHT,
    LASTING,
    ONE_SHOT_TRIGGERS,
    Trigger,
    events_but,
)

_ON_THE_BOARD = (Trigger.ALWAYS, *ONE_SHOT_TRIGGERS)
_AFTER_A_FIGHT = (Trigger.DUEL_WON, Trigger.DEFEATING, Trigger.FAILING, Trigger.HOLDING, Trigger.DEFEATED)
_FIGHTING = (*IN_A_FIGHT, *_AFTER_A_FIGHT)


class Place(Words):
    BACK_LOT = Word(
        "from the Back-Lot",
        "[while] in|from [the|your] Back-Lot",
        "((while | as long as) <it> | if (it | this [<a_card>])) is in the|your <back_lot>",
        only=events_but(Trigger.SPRUNG),
        note="The card acts while it lies in your Back-Lot, and stays there.",
    )
    HAND = Word(
        "from your hand",
        "(while [<it> is] | if (it | this [<a_card>]) is) in your hand",
        "keep|hold <it> in [your] hand [until you use|play it] .",
        only=events_but(Trigger.SPRUNG),
        note="The card is played from your hand for this, and is discarded.",
    )


class Limit(Words):
    TURN = Word(
        Form(
            "once a|per|each turn",
            "(once | one|1 time|use) (<each> turn | during|on <your_turn>)",
            "<the_first_time> turn",
            amount=1,
        ),
        Form("twice a|per|each turn", "twice <each> turn", amount=2),
        Form("{n} times a|per|each turn", "[up to] {n} times|uses|x <each> turn"),
        only=ONE_SHOT_TRIGGERS,
        note="In each player's turn. Each copy on the board or in a Back-Lot has its own uses.",
        share=0.8,
    )
    GAME = Word(
        Form(
            "once a|per game",
            "(once | one|1 time|use) <each> game|match",
            "<the_first_time> game|match",
            amount=1,
        ),
        Form("twice a|per game", "twice <each> game|match", amount=2),
        Form("{n} times a|per game", "[up to] {n} times|uses|x <each> game|match"),
        only=ONE_SHOT_TRIGGERS,
        note="For each player, whichever copy it is.",
        share=0.25,
    )


class Cost(Words):
    DISCARD = Word(
        Form("discard {n} [other] [card(s)]", "discard|discarding <own_cards>", asks=Phase.DISCARD),
        Form(
            "discard {n} [other] {so_many}",
            "discard|discarding {n} [other] {so_many} [from <hand>]",
            asks=Phase.DISCARD,
        ),
        only=ONE_SHOT_TRIGGERS,
        price=-0.25,
        more=More.WORSE,
        note="Other cards of your choice, from your hand.",
    )
    SCRAP = Word(
        Form(
            "discard {n} {so_many} from your Back-Lot",
            "discard|discarding|sacrifice|scrap|remove {n} {so_many} from|in your <back_lot>",
            asks=Phase.SCRAP,
        ),
        only=ONE_SHOT_TRIGGERS,
        price=-1,
        more=More.WORSE,
        note="Cards of your choice.",
    )
    DISCARD_ITSELF = Word(
        "discard this card",
        "discard|discarding|sacrifice|sacrificing|scrap|trash <it>",
        only=ONE_SHOT_TRIGGERS,
        price=-0.85,
        note="From where its ability acts.",
    )
    DISCARD_FROM_HAND = Word(
        "discard this card from your hand",
        "discard|discarding <it> from <hand>",
        only=events_but(Trigger.SPRUNG),
        price=-0.85,
        note="The same as the place `from your hand`.",
    )
    ACTIONS = Word(
        "spend {actions} action(s)",
        "spend|spending|pay|paying|use {actions} [<extra>] action(s)",
        only=events_but(Trigger.ACTION, Trigger.END_OF_TURN, Trigger.DEFENDING, Trigger.HOLDING),
        price=-0.3,
        more=More.WORSE,
        note="Only in your own turn.",
    )


def _about_it(*wordings: str, **declared: Any) -> Word:
    return Word(Form(*wordings, own=1), only=_ON_THE_BOARD, **declared)


class Condition(Words):
    ON_OWN_GATE = _about_it(
        "on [its|your] own gate",
        "<it_is> on|at ([one of] your|its [own] | [a|an] own|friendly|allied) <gate>",
        "[<it> is] (off | away from | outside) your|its [own] <gate> {none}",
        note="The character stands in row 1.",
        excludes="in_enemy_half",
        share=0.2,
    )
    IN_OWN_HALF = _about_it(
        "in [its|your] own half",
        "<it_is> in|on (your|its [own] | own|friendly) <half>",
        note="In rows 1 to 3.",
        excludes="in_enemy_half",
        share=0.6,
    )
    IN_ENEMY_HALF = _about_it(
        "in [the] enemy half", "<it_is> in|on <theirs> <half>", note="In rows 4 to 6.", share=0.4
    )
    BESIDE_FRIEND = _about_it(
        "beside a friend {which}",
        "<it_is> <next_to> <any_friend> {which}",
        "<any_friend> {which} is|stands (<near> | <next_to> <it>)",
        "(there is | <it> has) an <near> <friend> {which}",
        "there is <any_friend> {which} <next_to> <it>",
        "<no_friend>",
        note="One stands on the next tile.",
        share=0.45,
    )
    BESIDE_ENEMY = _about_it(
        "beside an enemy {which}",
        "<it_is> <next_to> <any_enemy> {which}",
        "<any_enemy> {which} is|stands (<near> | <next_to> <it>)",
        "(there is | <it> has) an <near> <enemy> {which}",
        "there is <any_enemy> {which} <next_to> <it>",
        "<no_enemy>",
        note="The same.",
    )
    BESIDE_CARD = _about_it(
        "beside {card}",
        "<it_is> <next_to> [a|an|the] {card}",
        "[a|an|the] {card} is|stands (<near> | <next_to> <it>)",
        note="That character, of either side, stands on the next tile.",
    )
    DUEL = Word(
        "in a duel",
        "[<it> is] (in|during [a] <duel> | dueling|duelling [for position])",
        "it is a <duel>",
        only=(*LASTING, *_FIGHTING),
        note="For the attacker and defender, not an ally. When lasting, it governs only attack and defense.",
        excludes="ranged",
    )
    TEAM_ATTACK = Word(
        "in a team attack",
        "(in|during | it is) [a] team attack(s)",
        only=(Trigger.DEFENDING, *_AFTER_A_FIGHT),
        note="An ally has joined the attack.",
    )
    RANGED = Word(
        "the attack is ranged",
        "(it | the attack) is (ranged | a ranged attack)",
        only=_FIGHTING,
        note="The attacker is not beside the target.",
    )
    WINNING = Word("the attack would win", only=IN_A_FIGHT, note="With the totals as they stand.")
    AHEAD = Word(
        "[you are] ahead",
        "you are (winning|leading | in the lead | ahead on bounties)",
        "you (have|hold more bounties|bounty [cards] [than <opponent>] | lead)",
        "<opponent> is behind|losing",
        "<opponent> has fewer|less bounties than you",
        note="By the count of bounty cards.",
        excludes="behind",
    )
    BEHIND = Word(
        "[you are] behind",
        "you are (losing|trailing | behind on bounties)",
        "you have|hold fewer|less bounties|bounty [cards] [than <opponent>]",
        "<opponent> is (ahead|winning|leading | in the lead)",
        "<opponent> has more bounties|bounty [cards] [than you [do]]",
        note="The same.",
        share=0.35,
    )
    OWN_TURN = Word(
        "it is your turn",
        "it's your turn",
        note="You are the one with actions to spend.",
        excludes="enemy_turn",
    )
    ENEMY_TURN = Word("it is their turn", "(it is | it's | during|on) <theirs> turn", note="The opponent is.")
    IN_PLAY = Word(
        "{card} is in play",
        "(a|an|the {card} is | there is [a|an] {card}) in play",
        note="That character stands on the board, or that other card lies in a Back-Lot, on either side.",
    )
    ON_YOUR_SIDE = Word(
        "{card} is on your side",
        "you control|have [a|an|the] {card} [<in_play>]",
        "[a|an|the] {card} is (on your side [of the board] | under your control)",
        note="The same, on yours.",
    )
    FOUND = Word(
        Form(
            "{card} is {pile}",
            "(a|an|the {card} is | there is [a|an|the] {card}) {pile}",
            "you have [a|an|the] {card} {own_pile}",
            "<a_pile> contains|holds|has [a|an|the] {card}",
        ),
        Form(
            "any|a|an {one_card} is {pile}",
            "there is a|an|any {one_card} {pile}",
            "you have a|an|any {one_card} {own_pile}",
            "<a_pile> contains|holds|has a|an|any {one_card}",
        ),
        note="At least one copy is there.",
    )
    AT_LEAST = Word(
        "there are {n} or more {things}",
        "there are|is <at_least> ({things} | {thing})",
        "<at_least> {group} {which} are in play",
        "you control|have (<at_least> | (a|an|any | ?another) {single}) {owned}",
        "you have|hold <at_least> ({cards} {own_pile} | card(s) {hand} | {bounties})",
        "there is a|an {single} {member} {which}",
        note="They are counted.",
    )
    AT_MOST = Word(
        Form(
            "there are no {things}",
            "there is no {thing}",
            "there are some|any {things} {none}",
            "you control|have no {owned}",
            "you have no ({cards} {own_pile} | card(s) {hand} | {bounties})",
        ),
        Form(
            "there are {n} or fewer {things}",
            "there are <few> {things}",
            "you control|have <few> {owned}",
            "you have|hold <few> ({cards} {own_pile} | card(s) {hand} | {bounties})",
        ),
        note="The same.",
    )
    IS = Word(
        Form("{role} is tagged {tag}", "{role} is|was [a|an] {tag} [<a_card>]"),
        Form("{role} is {card}"),
        Form("{role} is {region}"),
        Form("{role} has {measure} {most} or less"),
        Form("{role} has {measure} {least} or more"),
        Also("{role} has {bound}"),
        only=ONE_SHOT_TRIGGERS,
        note="By the numbers that are printed on it.",
    )
