"""What abilities do. Prices are in bounties: a drawn card or an action is worth about 0.3."""

from matclash_env.cards.words import Also, Form, More, Word, Words
from matclash_env.games.scraplords.rules.board import Direction
from matclash_env.games.scraplords.rules.cards import MAX_STAT
from matclash_env.games.scraplords.rules.terms import Lasts, Phase, Reach, Trait
from matclash_env.games.scraplords.rules.words.subjects import (
    changes,
    done_by_anyone,
    for_a_time,
    lasting_forms,
    trait_word,
)
from matclash_env.games.scraplords.rules.words.triggers import (
    IN_A_FIGHT,
    LASTING,
    ONE_SHOT_TRIGGERS,
    STEPS_WAIT_AFTER,
    Trigger,
    events_but,
)

_BONUS = "{stat} {bonus}"
_OWN_CHANGES = changes("<own>", "<it>|<its>")


class Effect(Words):
    BOOST = Word(
        Form(_BONUS, *_OWN_CHANGES),
        Also("<own> <gets> {gain} [<extra>] {stat} <each> turn", only=[Trigger.ALWAYS]),
        Form(
            f"{_BONUS} for each {{thing}}",
            *changes("<own>", "<it>|<its>", "<for_each> {thing}"),
            "<for_each> {thing} [,] <own> <gains>",
        ),
        Also(
            "(your|the|this attack <gets> {bonus} | add {gain} to your|the|this attack) {attack}",
            only=[Trigger.ATTACKING],
        ),
        Also("add {gain} to your|the defense|defence {defense}", only=[Trigger.DEFENDING]),
        Also("<own> <gains> <for_this_attack>", only=IN_A_FIGHT),
        Also("<own> <gains> [<for_each> {thing}] {attack}", only=[Trigger.ATTACKING]),
        Also("<own> <gains> [<for_each> {thing}] {defense}", only=[Trigger.DEFENDING]),
        only=(Trigger.ALWAYS, *IN_A_FIGHT),
        price=0.2,
        more=More.BETTER,
        note="Changes its own number. In an attack it is an upgrade instead, for that attack alone.",
    )
    LEND = Word(
        Form(f"{{many}} get {_BONUS}", *changes("<many>", "{many}", "[<where_they_are>]")),
        Form(f"{{whole_group}} get {_BONUS} for each {{piled}}", "{whole_group} <gains> <for_each> {piled}"),
        only=LASTING,
        price=0.3,
        more=More.BETTER,
        note="Changes theirs.",
    )
    CHANGE = Word(
        Form(f"{_BONUS} {{lasts}}", *for_a_time("<own>", "<it>|<its>"), own=1),
        Form(
            f"{_BONUS} for each {{thing}} {{lasts}}",
            "<own> <gains> (<for_each> {thing} {lasts} | {lasts} <for_each> {thing})",
            own=1,
        ),
        Form(f"{{one}} gets {_BONUS} {{lasts}}", *for_a_time("<one>", "{one}")),
        Form(f"{{many}} get {_BONUS} {{lasts}}", *for_a_time("<many>", "{many}")),
        Also(
            *changes("<own>", "<it>|<its>", "[<for_each> {thing}] @says_when"),
            only=events_but(*IN_A_FIGHT),
            own=1,
            lasts=Lasts.THIS_TURN,
        ),
        Also(*changes("<one>|<many>", "{whom}"), "<choose> give <them> <bonus>", lasts=Lasts.THIS_TURN),
        Also("<choose> give <them> <bonus> {lasts}"),
        only=ONE_SHOT_TRIGGERS,
        price=0.15,
        more=More.BETTER,
        note="Changes a number for a time. `for good` ends when the character leaves the board.",
    )
    WEAKEN = Word(
        "[the] target gets defense {loss}",
        "<the_target> (<gets> ({loss} <a_defense> | <a_defense> {loss}) | loses {drop} <a_defense>)",
        "reduce|lower (<the_target> [s] <a_defense> | the <a_defense> of <the_target>) by {drop}",
        only=[Trigger.ATTACKING],
        preferred=True,
        price=-0.2,
        more=More.WORSE,
        note="Is a condition: it lasts for the turn, and can take a defense below 0.",
    )
    CAP = Word(
        *lasting_forms(
            "cap attacks (on it at | at) {limit}",
            "cap attacks on {many} at {limit}",
            "attacks on|against WHOM (are capped at | count as [<at_most>] | deal|do|count <at_most>"
            " | <cannot> (exceed | be|deal|total more than)) {limit} [damage]"
            " | no attack on|against WHOM can|may (exceed | total|deal|be|count more than) {limit}"
            " [damage] | WHO (<cannot> take more than | take(s) <at_most>) {limit} damage"
            " [from an|any|each [single] attack | per attack]",
        ),
        price=0.4,
        flat=True,
        more=More.WORSE,
        note="The total, with the ally's part, counts at most N. The lowest cap holds.",
    )
    LIMIT_ATTACKS = Word(
        *lasting_forms(
            "at most {n} attack(s) on it in a turn",
            "at most {n} attack(s) on each of {many} in a turn",
            "WHO (can|may [only] be attacked [only | <at_most>]"
            " | <cannot> be attacked more than) <times> <each> turn | (<at_most> | only) {n} attack(s)"
            " [can|may [be made]] on|against|target WHOM <each> turn",
            trait=Trait.CANNOT_BE_ATTACKED,
        ),
        price=0.2,
        flat=True,
        more=More.WORSE,
        note="After that many it cannot be attacked again in that turn.",
    )
    CAPTURE = Word(
        *lasting_forms(
            "capture|captures by moving",
            "{many} capture by moving",
            "WHO (can capture | [can] capture(s) (<a_foe> | enemies)) <by_moving>",
            amount=MAX_STAT,
        ),
        *lasting_forms(
            "capture|captures by moving up to defense {limit}",
            "{many} capture by moving up to defense {limit}",
            "WHO [can] capture(s) (<a_foe> | enemies) with <up_to_defense> <by_moving>",
        ),
        price=1,
        flat=True,
        more=More.BETTER,
        note="In its own turn, any step may enter such an enemy's tile and claim it. That is no attack.",
    )
    CANNOT_MOVE = trait_word(
        "cannot",
        "cannot",
        "move",
        Trait.CANNOT_MOVE,
        -0.3,
        "Nor duel, swap or be an ally. It can be recalled.",
        "WHO (<cannot> (move | be moved) | [is|are] immobile|immobilized|frozen|rooted|stationary)"
        " | WHO <cannot> move or|nor attack @next=cannot_attack {no_attack} @both",
    )
    CANNOT_ATTACK = trait_word(
        "cannot",
        "cannot",
        "attack",
        Trait.CANNOT_ATTACK,
        -0.3,
        "Nor duel or be an ally.",
        "WHO <cannot> attack | WHO <cannot> attack or|nor move @next=cannot_move {no_move} @both",
    )
    CANNOT_BE_ATTACKED = trait_word(
        "cannot",
        "cannot",
        "be attacked",
        Trait.CANNOT_BE_ATTACKED,
        0.5,
        "An attack under way goes on.",
        "WHO (<cannot> be (attacked | targeted by attacks) | <immune> attacks)"
        " | enemies <cannot> attack WHOM",
    )
    CANNOT_BE_CAPTURED = trait_word(
        "cannot",
        "cannot",
        "be captured",
        Trait.CANNOT_BE_CAPTURED,
        0.1,
        "It can still lose a duel.",
        "WHO (<cannot> be captured | <immune> capture(s))",
    )
    ONLY_DUELS = trait_word(
        "can",
        "can",
        "be attacked only in a duel",
        Trait.ONLY_DUELS,
        0.1,
        "No plain or ranged attack hits it.",
        "WHO (can|may only be attacked | <cannot> be attacked except) in|by [a] <duel>",
    )
    IGNORE_TRAPS = trait_word(
        "ignore",
        "ignores",
        "traps",
        Trait.IGNORES_TRAPS,
        0.1,
        "They stay where they are, face down.",
        "WHO (ignore(s)|avoid(s) | [can] (walk(s)|move(s)|pass|passes|fly|flies over|through) | <immune>"
        " | (<does_not> | <cannot>) (trigger(s)|spring(s) | set(s) off)) [all|any] [enemy] traps"
        " [without triggering|springing them] | [enemy] traps (have no effect on | (<does_not>"
        " | <cannot>) (affect|harm|stop | trigger|spring|work for|on|against)) WHOM | WHO"
        " [<gets>] trap immunity",
    )
    FIRST_STRIKE = trait_word(
        "strike",
        "strikes",
        "first",
        Trait.FIRST_STRIKE,
        0.2,
        "It has first strike.",
        "WHO ([<gets>] first strike | [always] strike(s) first) | give(s) WHOM first strike",
    )
    IGNORE_FIRST_STRIKE = trait_word(
        "ignore",
        "ignores",
        "first strike",
        Trait.IGNORES_FIRST_STRIKE,
        0.1,
        "That cancels none of its attacks.",
        "WHO <immune> first strike",
    )
    SAVE_STEPS = Word(
        *lasting_forms(
            "keep|keeps unused free steps",
            "{many} keep unused free steps",
            "WHO [can|may] keep(s)|save(s) [its|their|any] unused [free] steps [for later]",
            trait=Trait.KEEPS_STEPS,
        ),
        price=0.1,
        note="The free steps of its activation that you `stop` are kept for later.",
    )
    SECURE = Word(
        "cannot be stolen",
        "[<it>] <cannot> be stolen",
        only=LASTING,
        price=0.3,
        note="A thief takes another bounty, or none.",
    )
    NEEDS_IN_PLAY = Word(
        "needs {card} in play",
        "<needs> [a|an|the] {card} [to be] in play",
        "<only_if> [a|an|the] {card} is in play",
        only=[Trigger.TO_ACTIVATE],
        price=-0.3,
        note="The card cannot be played otherwise.",
    )
    NEEDS_ON_YOUR_SIDE = Word(
        "needs {card} on your side",
        "<needs> [a|an|the] {card} on your side",
        "<only_if> (you control|have [a|an|the] {card} [in play] | [a|an|the] {card} is on your side)",
        only=[Trigger.TO_ACTIVATE],
        price=-0.4,
        note="The same.",
    )
    NEEDS = Word(
        Form(
            "needs {card} {pile}",
            "<needs> [a|an|the] {card} {pile}",
            "<only_if> ([a|an|the] {card} is {pile} | you have [a|an|the] {card} {own_pile})",
        ),
        Form(
            "needs {n} or more {things}",
            "(<needs> | <only_if> there are) <at_least> {things}",
            "<only_if> you control|have (<at_least> | a|an {single}) ({owned} | {cards} {own_pile}"
            " | {bounties})",
        ),
        Also("needs a|an {thing}", amount=1),
        only=[Trigger.TO_ACTIVATE],
        price=-0.3,
        flat=True,
        more=More.WORSE,
        note="The same.",
    )
    DRAW = Word(
        Form("draw {n} [card(s)]", "<draw>"),
        Form("draw {n} [card(s)] for each {thing}", "<draw> <for_each> {thing}"),
        Also("<each_player> draw(s) <cards> @next=opponent_draws"),
        only=ONE_SHOT_TRIGGERS,
        price=0.3,
        more=More.BETTER,
        note="As far as the deck goes.",
    )
    OPPONENT_DRAWS = Word(
        "opponent draws {n} [card(s)]",
        "(<they> draws | <they_must> draw) <cards>",
        only=ONE_SHOT_TRIGGERS,
        price=-0.3,
        more=More.WORSE,
        note="The same for them.",
    )
    DISCARD = Word(
        Form("discard {n} [card(s)]", "<discard>", asks=Phase.DISCARD),
        only=(Trigger.TO_ACTIVATE, *ONE_SHOT_TRIGGERS),
        price=-0.25,
        more=More.WORSE,
        note="Of your choice, or all that you hold if that is less. After `to activate` you must have them.",
    )
    OPPONENT_DISCARDS = Word(
        Form(
            "opponent discards {n} [card(s)]",
            "<they_discard> <their_cards> [of their choice|choosing]",
            asks=Phase.DISCARD,
        ),
        only=ONE_SHOT_TRIGGERS,
        price=0.2,
        more=More.BETTER,
        note="Of their choice.",
    )
    RANDOM_DISCARD = Word(
        "opponent discards {n} [card(s)] at random",
        "<random_discard>",
        only=ONE_SHOT_TRIGGERS,
        price=0.3,
        more=More.BETTER,
        note="Nobody chooses.",
    )
    REVEAL = Word(
        Form(
            "opponent shows their hand",
            "(<they> shows|reveals | <they_must> show|reveal) [you] their hand",
            "(look|peek at | see|view|reveal) <their> hand",
            shows=1,
        ),
        only=ONE_SHOT_TRIGGERS,
        price=0.05,
        note="Those cards stay known.",
    )
    SEARCH = Word(
        Form(
            "search your deck for any|a|an {one_card}",
            "search your deck for {one_card}",
            "search your deck|library for [a|an|any|one|1] {one_card} [[,] [and] reveal it] [[,] [and]"
            " [then] (put|add|take it in|into|to <hand> | draw it)] [[,|.] [and] [then] shuffle"
            " [your deck]]",
            shows=1,
        ),
        only=ONE_SHOT_TRIGGERS,
        price=0.35,
        note="You draw one such card at random, and show it.",
    )
    RETRIEVE = Word(
        Form(
            "take {n} {so_many} from your discards",
            "return|take|put|add|retrieve|recover {n} {so_many} from your|the <discards>"
            " [[back] to|into|in <hand>]",
            asks=Phase.RETRIEVE,
            shows=1,
        ),
        only=ONE_SHOT_TRIGGERS,
        price=0.35,
        more=More.BETTER,
        note="Of your choice, into your hand.",
    )
    STEAL = Word(
        "steal {n} (bounty card(s) | bounty | bounties)",
        "steal(s) ({n} [<extra>] | an <extra> {n}) (bounty card(s) | bounty|bounties) [from (<opponent>"
        " | <their> <back_lot>)]",
        "take|claim {n} [<extra>] (bounty card(s) | bounty|bounties) from (<opponent> | <their> <back_lot>)",
        only=ONE_SHOT_TRIGGERS,
        price=2,
        more=More.BETTER,
        note="As a thief does, but no Back-Lot defense stops it.",
    )
    ACTIONS = Word(
        "gain {actions} action(s)",
        "gain|get|take|have {actions} [<extra>] action(s) [this turn]",
        "{plus} action(s)",
        "(regain | get back) {actions} action(s)",
        only=events_but(Trigger.END_OF_TURN, Trigger.DEFENDING, Trigger.HOLDING),
        price=0.3,
        more=More.BETTER,
        note="Only in your own turn, before its end.",
    )
    BANK = Word(
        "put this card into|in the|your Back-Lot",
        "(put|place|move|send|add <it> | <it> goes | <it> is placed|put)"
        " [directly] into|in|to the|your <back_lot> [<instead>]",
        "bank <it>",
        only=ONE_SHOT_TRIGGERS,
        price=1,
        note="Yours. A bounty card counts there, and any card's Back-Lot abilities work.",
    )
    TAKE_BACK = Word(
        Form(
            "return this card to your hand",
            "(return|put|take|add|send <this> | <this> (returns|goes | is returned))"
            " [back] to|into|in <hand> [<instead>]",
            shows=1,
        ),
        only=ONE_SHOT_TRIGGERS,
        price=0.2,
        note="From the board, from the Back-Lot, or after its use.",
    )
    DISCARD_ITSELF = Word(
        "discard this card",
        "discard|sacrifice|scrap|trash <it>",
        only=ONE_SHOT_TRIGGERS,
        price=-0.85,
        note="From where its ability acts.",
    )
    STEPS = Word(
        *done_by_anyone(
            "take",
            "takes",
            "{n} free step(s)",
            "take(s)|get(s)|gain(s)|make(s) <steps> | [may|can @may] move(s) <tiles>",
            "move WHOM <tiles>",
            moves=1,
        ),
        Also("move|moves {n} [tile(s)]", own=1, moves=1),
        Form("first take {n} free step(s)", own=1, moves=1, first=1, only=STEPS_WAIT_AFTER),
        only=ONE_SHOT_TRIGGERS,
        preferred=True,
        price=0.2,
        more=More.BETTER,
        note="Steps that you choose; `stop` gives up the rest.",
    )
    KEEP_STEPS = Word(
        *done_by_anyone(
            "keep",
            "keeps",
            "{n} free step(s) for later",
            "keep(s)|save(s)|store(s)|bank(s)|gain(s)|get(s) <steps> (for later [use] | for a later turn"
            " | (to | that it can) use later [this turn])",
        ),
        only=ONE_SHOT_TRIGGERS,
        price=0.2,
        more=More.BETTER,
        note="Its next moves cost no action, in this turn or any other.",
    )
    STEP_ASIDE = Word(
        *done_by_anyone(
            "step",
            "steps",
            "aside",
            "(dodge(s)|sidestep(s) [the attack] | move(s)|step(s) (aside|away | <to_a_free_tile>)) [instead]",
            "move WHOM (aside|away | <to_a_free_tile>) [instead]",
            moves=1,
        ),
        only=ONE_SHOT_TRIGGERS,
        price=0.05,
        note="One step to a vacant tile that you choose. An attack or a capture on it then misses.",
    )
    JUMP = Word(
        *done_by_anyone(
            "move", "moves", "to any|a|an vacant|empty tile", moves=1, asks=Phase.JUMP, reach=Reach.ANYWHERE
        ),
        Form(
            "<own> move|moves to any|a|an vacant|empty tile {region}",
            own=1,
            moves=1,
            asks=Phase.JUMP,
            reach=Reach.ANYWHERE,
        ),
        Form(
            "<own> move|moves to any|a|an vacant|empty tile beside a friend",
            own=1,
            moves=1,
            asks=Phase.JUMP,
            reach=Reach.BESIDE_A_FRIEND,
        ),
        Form("<own> move|moves diagonally", own=1, moves=1, asks=Phase.JUMP, reach=Reach.DIAGONAL),
        only=ONE_SHOT_TRIGGERS,
        price=0.4,
        note="To a vacant tile that you choose. Only a diagonal move can end on an enemy gate.",
    )
    MOVE = Word(
        *done_by_anyone(
            "move",
            "moves",
            "{direction}",
            "move(s)|step(s) <one_tile> | is|are pushed <one_tile>",
            "move|push WHOM <one_tile>",
            moves=1,
        ),
        Also("<own> advance(s) [one|1|a [single] <tile>]", own=1, moves=1, direction=Direction.FORWARD),
        Also("<own> retreat(s) [one|1|a [single] <tile>]", own=1, moves=1, direction=Direction.BACK),
        only=ONE_SHOT_TRIGGERS,
        price=0,
        note="One forced step, as its own player names directions, if the tile can be entered.",
    )
    SWAP = Word(
        Form(
            "swap [places] with {partner}",
            "<own> swap(s)|switch|switches|trade(s)|exchange(s)|change(s)"
            " [[its] place(s)|position(s)] with {partner}",
            "swap|switch|exchange (<it> | <its> place|position) with|and {partner}",
            "<own> take(s) (its|their {that} @that | {partner} [s]) place",
            "<it> and {partner} swap|switch|trade|exchange [places|positions]",
            "swap|switch|exchange <its> place|position with {partner} s",
            own=1,
            moves=1,
        ),
        only=events_but(Trigger.DEFEATED, Trigger.SCORING),
        price=0.05,
        note="They change places. An attack or a capture then falls on the one that has come in.",
    )
    RETURN = Word(
        Form(
            "return to [the|your] hand",
            "(return|put|take|send it @it | [it @it] returns|goes) [back] to|into|in <hand> [<instead>]",
            "recall <it>",
            "return to <hand>",
            own=1,
        ),
        Form(
            "return {whom} to [the] hand",
            "(return|send|put {whom} | <choose> return|send <them> | {whom} (return(s)|go|goes"
            " | is|are returned)) [back] to|into (<hand> | their [owners'] hand(s))",
            "recall {whom}",
            "bounce {whom}",
        ),
        only=ONE_SHOT_TRIGGERS,
        price=-0.3,
        note="Recalls the character to its player's hand, which ends an attack on it.",
    )
    DEFEAT = Word(
        "defeat {whom}",
        "<defeat> {whom}",
        "{whom} is|are <defeated>",
        "<choose> <defeat> <them>",
        only=ONE_SHOT_TRIGGERS,
        price=-1.2,
        note="It lies face down.",
    )
    SEIZE = Word(
        "capture {whom}",
        "claim {whom}",
        "<choose> capture|claim <them>",
        only=ONE_SHOT_TRIGGERS,
        price=-2,
        note="An enemy goes to your Back-Lot.",
    )
    DESTROY = Word(
        "discard {whom}",
        "<choose> discard <them>",
        "{whom} is|are discarded",
        only=ONE_SHOT_TRIGGERS,
        price=-1,
        note="It goes to its player's discards.",
    )
    DISARM = Word(
        Form(
            "discard adjacent enemy traps",
            "discard|destroy|remove|disarm [all] (<near> [enemy] traps | [enemy] traps <beside_it>)",
            own=1,
        ),
        Form(
            "discard all enemy traps",
            "discard|destroy|remove|disarm all [of] (enemy|<their>) traps",
            everywhere=1,
        ),
        only=ONE_SHOT_TRIGGERS,
        price=0.1,
        note="Adjacent ones include any under the character.",
    )
    CALL_OFF = Word(
        "call off the attack",
        "(cancel|negate|stop|prevent|end|block|counter | call off) the|an|that|one attack [on|against <it>]",
        "the|that attack (is cancelled|canceled|negated | fails|ends)",
        only=[Trigger.DEFENDING],
        price=0.5,
        note="As a Bargaining Chip, but the attacker does not draw.",
    )
    PREVENT_CAPTURE = Word(
        "prevent the capture",
        "prevent|cancel|stop|negate (the|that capture | it|that)",
        "<it> is not [captured]",
        "the capture fails",
        only=[Trigger.CAPTURED],
        price=1.5,
        note="The captor stays where it is.",
    )
    STOP_THEFT = Word(
        "stop the theft",
        "stop|prevent|cancel|negate|block the|that|a theft|steal",
        "(they|it | the thief | <opponent>) (steal(s) nothing | <cannot> steal [a bounty])",
        "nothing is stolen",
        only=[Trigger.THIEF],
        price=2,
        note="The thief steals nothing, but still scores.",
    )
    DEFEND_GATE = Word(
        "defend the gate",
        Form("defend the gate this turn", lasts=Lasts.THIS_TURN),
        "[it|<it>] [may|can @may] defend(s)|guard(s) the|your|that gate [{PLACE}]",
        only=[Trigger.THIEF],
        price=2,
        note="It goes from the Back-Lot onto that gate, for good or for `this turn`. The thief goes back.",
    )


TRAIT_WORDS = tuple(
    effect for effect in Effect if any("lasts" in f.fixed and "trait" in f.fixed for f in effect.word.forms)
)
"""Those that give a trait, lastingly or for a time."""
