"""ScrapLords' words for abilities. Prices are in bounties: a drawn card or an action is worth about 0.3."""

from typing import Any

from matclash_env.cards.vocabulary import Vocabulary
from matclash_env.cards.words import Also, Form, More, Word, Words
from matclash_env.games.scraplords.rules.cards import HELD, MAX_STAT, TRAPS, Type
from matclash_env.games.scraplords.rules.english import SNIPPETS
from matclash_env.games.scraplords.rules.slots import SLOTS
from matclash_env.games.scraplords.rules.terms import Group, Lasts, Phase, Reach, Trait


def _event(*forms: str | Form, **declared: Any) -> Word:
    return Word(*forms, may=True, either=True, **declared)


class Trigger(Words):
    ALWAYS = Word(
        "always",
        "(passive|ongoing|static|aura|constant|continuous) [ability|effect] ?:",
        "at all times",
        "(while | as long as) [<it> is] (active | <in_play>)",
        lasting=True,
        note="Holds while the character stands on the board.",
    )
    BACK_LOT = Word(
        "in the Back-Lot",
        "in|from [your] Back-Lot",
        "from the Back-Lot",
        "(while|when | as long as) [<it> is] in your|the <back_lot>",
        "<back_lot> ?:",
        lasting=True,
        note="Holds for whoever has the card in their Back-Lot, once for each copy.",
    )
    TO_ACTIVATE = Word(
        "to activate|play",
        "[as an additional cost] to <play_this>",
        lasting=True,
        note="Is asked whenever the card would be played.",
    )
    ACTION = _event(
        Form(
            "as an action",
            "action ?:|,|once|twice",
            "(as|for|with) an|one|1 action",
            "[you may|can] (spend|use|pay) an|one|1 action [to]",
            "one|1 action",
        ),
        Form(
            "as {several} actions",
            "[as|for|with] {several} actions",
            "[you may|can] spend|use|pay {several} actions [to]",
        ),
        note="You call on it in your turn, as often as you pay.",
        voluntary=True,
        excludes="enemy_turn",
    )
    FREE_ACTION = _event(
        "on your turn",
        "[at any time] (during|in|on) your turn",
        "[as a] free action",
        "for free ?:",
        note="The same for no action. It needs a limit or a cost.",
        voluntary=True,
        excludes="enemy_turn",
    )
    START_OF_TURN = _event(
        "at [the] start of [the|your] turn",
        "[at|on] [the] start|beginning of [each] <your_turn>",
        "when|as <your_turn> starts|begins",
        "[at|on] turn start",
        note="After your turn's free draw.",
        excludes="enemy_turn",
    )
    END_OF_TURN = _event(
        "at [the] end of [the|your] turn",
        "[at|on] [the] end of <your_turn>",
        "when <your_turn> ends",
        "when you end your turn",
        "[at|on] turn end",
        "(<when_it> | <when> you) end(s) your|its|the|a turn",
        note="After your last action.",
        excludes="enemy_turn",
    )
    ACTIVATION = _event(
        Form(
            "on activation|play",
            "when activated",
            "<when_it> (<is> <activated> | <enters>)",
            "<when> <activated>",
            "(<when>|as) you play|activate|deploy|summon <it>",
            "<on> (activation|activating|play|playing|deploy|deployment|entry | being <activated>) [<it>]",
            "<on> entering [play | the board|field]",
            "(battlecry|play|deploy|activation|enter|etb) ?:",
            "<when> you put|place|bring <it> into|onto|on (play | the board|field | your|a <gate>)",
        ),
        Form(
            "when {anyone} {which} @someone is activated",
            "<when> {anyone} {which} @someone (<is> <activated> | <enters>)",
            "<when> you play|activate|deploy|summon (<a> | ?another) {owned} @someone",
        ),
        note="It has entered its gate, and has yet to take its free steps.",
    )
    MOVED = _event(
        Form("after moving", "<when_it> moves", "after <it> moves", "<on> moving"),
        Form("when {anyone} {which} moves", "(<when>|after) {anyone} {which} @someone moves"),
        note="It has entered a tile, but not by activation or a swap, and has met what waited there.",
    )
    ATTACKING = _event(
        Form(
            "when attacking",
            "<when_it> (attacks [<a_foe>] | makes|declares an attack)",
            "(<when>|while|<on>) attacking [<a_foe>]",
            "on attack",
            "<when> you attack [with <it>]",
        ),
        Form(
            "when {a_friend} {which} @someone attacks",
            "<when> {a_friend} {which} @someone (attacks [<a_foe>] | makes|declares an attack)",
        ),
        note="The attack's actions are spent, and it has yet to strike.",
        excludes="enemy_turn",
    )
    DEFENDING = _event(
        Form(
            "when defending|attacked",
            "<when_it> (<is> (attacked | targeted by an attack | the target of an attack) | defends)",
            "(<when>|while | <on> [being]) attacked|defending",
            "<when> (<a_foe>|<opponent>) attacks (<it>|you)",
            "<when> you are attacked",
            "in response to an attack",
            "<when> (<a_foe>|<opponent>) (targets <it> with an attack | declares an attack on|against <it>)",
            "<on> defense|defence ?:",
        ),
        Form(
            "when {a_friend} {which} @someone is attacked",
            "<when> {a_friend} {which} @someone (<is> (attacked | targeted by an attack"
            " | the target of an attack) | defends)",
            "<when> (<a_foe>|<opponent>) attacks {a_friend} {which} @someone",
        ),
        note="The attacker has struck, and the defender has yet to stand.",
        excludes="own_turn",
    )
    DUEL_WON = _event(
        Form(
            "on winning a duel",
            "<when_it> (wins|win [in] | is victorious in) a <duel>",
            "(<on>|when) winning a <duel>",
            "<when> you win a <duel> [with <it>]",
            "<on> [a] duel win|victory",
            "win a duel ?:",
        ),
        Form(
            "when {anyone} {which} @someone wins a duel",
            "<when> {anyone} {which} @someone (wins|win [in] | is victorious in) a <duel>",
        ),
        note="It has won a duel, or a team attack as the ally, and has moved in.",
    )
    DEFEATING = _event(
        Form(
            "on defeating an enemy",
            "<when_it> <defeats> <a_foe>",
            "(<on>|when) defeating|destroying|killing <a_foe>",
            "on [a] kill",
        ),
        Form(
            "when {anyone} {which} @someone defeats a character",
            "<when> {anyone} {which} @someone <defeats> <a_foe>",
        ),
        note="Its attack of any kind has won.",
    )
    FAILING = _event(
        Form(
            "on failing an attack",
            "<when_it> (fails (an attack | to defeat <a_foe>))",
            "<when> <its> attack fails|misses",
            "<on> a failed attack",
        ),
        Form(
            "when {anyone} {which} @someone fails an attack",
            "<when> {anyone} {which} @someone (fails (an attack | to defeat <a_foe>))",
        ),
        note="Its attack has fallen short, or first strike has cancelled it.",
    )
    HOLDING = _event(
        Form(
            "on holding off an attack",
            "<when_it> ((survives|withstands|blocks | holds off | successfully defends [against])"
            " [an attack])",
            "<when> an attack on|against <it> fails",
            "<on> surviving an attack",
        ),
        Form(
            "when {anyone} {which} @someone holds off an attack",
            "<when> {anyone} {which} @someone ((survives|withstands|blocks | holds off"
            " | successfully defends [against]) [an attack])",
        ),
        note="An attack on it has failed in that way.",
    )
    DEFEATED = _event(
        Form(
            "on being defeated",
            "<when_it> (<is> <defeated> | dies|falls)",
            "(<when> | <on> being) <defeated>",
            "<on> defeat|death",
            "deathrattle ?:",
        ),
        Form(
            "when {anyone} {which} @someone is defeated",
            "<when> {anyone} {which} @someone (<is> <defeated> | dies|falls)",
        ),
        note="An attack, a trap, a capture or an ability has beaten it. It has yet to leave its tile.",
    )
    CAPTURED = _event(
        Form(
            "when about to be captured",
            "<when_it> ((would | is about to) be|get captured)",
            "<when> about to be captured",
            "<when> <a_foe> (would | is about to | tries to) capture <it>",
        ),
        Form(
            "when {anyone} {which} @someone is about to be captured",
            "<when> {anyone} {which} @someone ((would | is about to) be|get captured)",
        ),
        note="An enemy's step or ability would capture it. A duel is no capture.",
    )
    CAPTURING = _event(
        Form("on capturing an enemy", "<when_it> captures <a_foe>", "(<on>|when) capturing <a_foe>"),
        Form(
            "when {anyone} {which} @someone captures a character",
            "<when> {anyone} {which} @someone captures <a_foe>",
        ),
        note="It has claimed the enemy, and has yet to move in.",
    )
    THIEF = _event(
        Form(
            "when a thief enters your gate @someone",
            "<when> <a_thief> (enters|reaches | moves|steps onto|on|into | scores at|on)"
            " [one of] your <gate> @someone",
            "<when> <a_thief> (would | is about to | tries to) steal [a bounty [card]] [from (you"
            " | your <back_lot>)] @someone",
            group=Group.ENEMIES,
        ),
        note="An enemy stands on your gate, and has yet to steal.",
    )
    SCORING = _event(
        Form(
            "on scoring [at a gate]",
            "<when_it> (scores [at|on (a|the|<theirs>) <gate>] | (reaches|enters"
            " | gets|moves to|onto) <theirs> <gate> | scores a bounty)",
            "(<on>|when) scoring|score [at|on (a|the|<theirs>) <gate>]",
            "<when> you score with <it>",
        ),
        Form(
            "when {anyone} {which} @someone scores",
            "<when> {anyone} {which} @someone (scores [at|on (a|the|<theirs>) <gate>] | (reaches|enters"
            " | gets|moves to|onto) <theirs> <gate> | scores a bounty)",
        ),
        note="After its theft. It is still on the gate, but cannot move.",
    )
    BANKED = _event(
        "on entering the|a Back-Lot",
        "<when_it> (enters | <is> put|placed in|into) a|the|your <back_lot>",
        "(<when_it> <is> | <when>) claimed|banked",
        note="The card has been drawn, claimed, stolen or put there. It acts for its new holder.",
    )
    SPRUNG = _event(
        "when sprung @someone",
        "(<when_it> <is> | <when>) sprung|triggered|revealed @someone",
        "<when> <a_foe> (steps|moves|lands on|onto|into | triggers|springs|enters) (<it>"
        " | <its> <tile>) @someone",
        note="For a trap: `that character` has sprung it.",
    )


LASTING = (Trigger.ALWAYS, Trigger.BACK_LOT)
CALLED = (Trigger.ACTION, Trigger.FREE_ACTION)
IN_A_FIGHT = (Trigger.ATTACKING, Trigger.DEFENDING)
ONE_SHOT_TRIGGERS = tuple(trigger for trigger in Trigger if not trigger.word.lasting)
STEPS_WAIT_AFTER = (Trigger.ACTIVATION, Trigger.END_OF_TURN, Trigger.ACTION)
"""After these, a character's own free steps come last, unless they say `first`."""


def _but(*triggers: Trigger) -> tuple[Trigger, ...]:
    return tuple(trigger for trigger in ONE_SHOT_TRIGGERS if trigger not in triggers)


_ONCE = ONE_SHOT_TRIGGERS
_ON_THE_BOARD = (Trigger.ALWAYS, *_ONCE)
_AFTER_A_FIGHT = (Trigger.DUEL_WON, Trigger.DEFEATING, Trigger.FAILING, Trigger.HOLDING, Trigger.DEFEATED)
_FIGHTING = (*IN_A_FIGHT, *_AFTER_A_FIGHT)


class Place(Words):
    BACK_LOT = Word(
        "from the Back-Lot",
        "[while] in|from [the|your] Back-Lot",
        "((while | as long as) <it> | if (it | this [<a_card>])) is in the|your <back_lot>",
        only=_but(Trigger.SPRUNG),
        note="The card acts while it lies in your Back-Lot, and stays there.",
    )
    HAND = Word(
        "from your hand",
        "(while [<it> is] | if (it | this [<a_card>]) is) in your hand",
        "keep|hold <it> in [your] hand [until you use|play it] .",
        only=_but(Trigger.SPRUNG),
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
        only=_ONCE,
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
        only=_ONCE,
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
        only=_ONCE,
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
        only=_ONCE,
        price=-1,
        more=More.WORSE,
        note="Cards of your choice.",
    )
    DISCARD_ITSELF = Word(
        "discard this card",
        "discard|discarding|sacrifice|sacrificing|scrap|trash <it>",
        only=_ONCE,
        price=-0.85,
        note="From where its ability acts.",
    )
    DISCARD_FROM_HAND = Word(
        "discard this card from your hand",
        "discard|discarding <it> from <hand>",
        only=_but(Trigger.SPRUNG),
        price=-0.85,
        note="The same as the place `from your hand`.",
    )
    ACTIONS = Word(
        "spend {actions} action(s)",
        "spend|spending|pay|paying|use {actions} [<extra>] action(s)",
        only=_but(Trigger.ACTION, Trigger.END_OF_TURN, Trigger.DEFENDING, Trigger.HOLDING),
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
        only=_ONCE,
        note="By the numbers that are printed on it.",
    )


_BONUS = "{stat} {bonus}"


def _changes(subject: str, whom: str, ending: str = "") -> tuple[str, ...]:
    """The ways to say that somebody's number changes."""
    return tuple(
        f"{wording} {ending}"
        for wording in (
            f"{subject} <gains>",
            f"[<it>] give(s)|grant(s) {whom} (<bonus> | {{gain}} {{stat}})",
            f"[[<it>] give(s)|grant(s) | add(s)] <bonus> to {whom}",
            f"increase(s)|raise(s)|boost(s)|buff(s) (the {{stat}} of {whom} | {whom}"
            f" [s] {{stat}}) by {{gain}}",
            f"reduce(s)|lower(s)|decrease(s) (the {{stat}} of {whom} | {whom} [s] {{stat}}) by {{drop}}",
            f"{whom} [s] {{stat}} <raised>",
        )
    )


def _for_a_time(subject: str, whom: str) -> tuple[str, ...]:
    return (
        *_changes(subject, whom, "{lasts}"),
        f"{subject} <gains_both> {{lasts}}",
        f"({{lasts}} [,] {subject} | {subject} {{lasts}}) (<gains> | <gains_both>)",
    )


_OWN_CHANGES = _changes("<own>", "<it>|<its>")


def _said_of(wording: str, subject: str, whom: str) -> str:
    return wording.replace("WHOM", whom).replace("WHO", subject)


def _done(verb: str, verbs: str, rest: str, also: str = "", done_to: str = "", **fixed: int) -> list[Form]:
    """What the ability's own character, one character or a group does.

    `also` has other ways to say it after the subject, and `done_to` with WHOM for the object.
    """

    def form(subject: str, whom: str, printed: str, **own: int) -> Form:
        wordings = [f"{subject} {printed} {rest}"]
        if subject != "<own>":
            wordings.append(f"{subject} may|can @may {verb} {rest}")
        if also:
            wordings.append(f"{subject} ({also})")
        if done_to:
            wordings.append(done_to.replace("WHOM", whom))
        return Form(*wordings, **own, **fixed)

    return [
        form("<own>", "<it>", f"({verb} | @not_after=subject {verbs})", own=1),
        form("<one>", "{one}", f"{verbs}|{verb}"),
        form("<many>", "{many}", f"{verb}|{verbs}"),
    ]


def _lasting(own: str, group: str, also: str = "", **fixed: int) -> list[Form]:
    """`also` has other wordings, with WHO for the subject and WHOM for the object."""

    def others(subject: str, whom: str) -> list[str]:
        return [_said_of(also, subject, whom)] if also else []

    return [
        Form(own, *others("<own>", "<it>"), only=[Trigger.ALWAYS], **fixed),
        Form(group, *others("<many>", "{many}"), only=LASTING, **fixed),
    ]


def _trait(verb: str, verbs: str, rest: str, trait: Trait, price: float, note: str, also: str) -> Word:
    """It may last, or be given for a time. `also` is as in `_lasting`."""
    timed = {
        "<own>": ("<it>", verb, {"own": 1}),
        "<one>": ("{one}", verbs, {}),
        "<many>": ("{many}", verb, {}),
    }
    forms = _lasting(f"<own> {verb}|{verbs} {rest}", f"<many> {verb} {rest}", also, trait=trait)
    for subject, (whom, printed, own) in timed.items():
        said = f"({subject} {printed}|{verb}|{verbs} {rest} | {_said_of(also, subject, whom)})"
        fixed: dict[str, Any] = {"only": _ONCE, "trait": trait, **own}
        forms += [
            Form(f"{said} {{lasts}}", f"{{lasts}} [,] {said}", **fixed),
            Also(said, lasts=Lasts.THIS_TURN, **fixed),
        ]
    return Word(*forms, price=price, note=note)


class Effect(Words):
    BOOST = Word(
        Form(_BONUS, *_OWN_CHANGES),
        Also("<own> <gets> {gain} [<extra>] {stat} <each> turn", only=[Trigger.ALWAYS]),
        Form(
            f"{_BONUS} for each {{thing}}",
            *_changes("<own>", "<it>|<its>", "<for_each> {thing}"),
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
        Form(f"{{many}} get {_BONUS}", *_changes("<many>", "{many}", "[<where_they_are>]")),
        Form(f"{{whole_group}} get {_BONUS} for each {{piled}}", "{whole_group} <gains> <for_each> {piled}"),
        only=LASTING,
        price=0.3,
        more=More.BETTER,
        note="Changes theirs.",
    )
    CHANGE = Word(
        Form(f"{_BONUS} {{lasts}}", *_for_a_time("<own>", "<it>|<its>"), own=1),
        Form(
            f"{_BONUS} for each {{thing}} {{lasts}}",
            "<own> <gains> (<for_each> {thing} {lasts} | {lasts} <for_each> {thing})",
            own=1,
        ),
        Form(f"{{one}} gets {_BONUS} {{lasts}}", *_for_a_time("<one>", "{one}")),
        Form(f"{{many}} get {_BONUS} {{lasts}}", *_for_a_time("<many>", "{many}")),
        Also(
            *_changes("<own>", "<it>|<its>", "[<for_each> {thing}] @says_when"),
            only=_but(*IN_A_FIGHT),
            own=1,
            lasts=Lasts.THIS_TURN,
        ),
        Also(*_changes("<one>|<many>", "{whom}"), "<choose> give <them> <bonus>", lasts=Lasts.THIS_TURN),
        Also("<choose> give <them> <bonus> {lasts}"),
        only=_ONCE,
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
        *_lasting(
            "cap attacks (on it at | at) {limit}",
            "cap attacks on {many} at {limit}",
            "attacks on|against WHOM (are capped at | count as [<at_most>] | deal|do|count <at_most>"
            " | <cannot> (exceed | be|deal more than)) {limit} [damage] | WHO (<cannot> take more than"
            " | take(s) <at_most>) {limit} damage [from an|any|each [single] attack | per attack]",
        ),
        price=0.4,
        flat=True,
        more=More.WORSE,
        note="The total, with the ally's part, counts at most N. The lowest cap holds.",
    )
    LIMIT_ATTACKS = Word(
        *_lasting(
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
        *_lasting(
            "capture|captures by moving",
            "{many} capture by moving",
            "WHO (can capture | [can] capture(s) (<a_foe> | enemies)) <by_moving>",
            amount=MAX_STAT,
        ),
        *_lasting(
            "capture|captures by moving up to defense {limit}",
            "{many} capture by moving up to defense {limit}",
            "WHO [can] capture(s) (<a_foe> | enemies) with <up_to_defense> <by_moving>",
        ),
        price=1,
        flat=True,
        more=More.BETTER,
        note="In its own turn, any step may enter such an enemy's tile and claim it. That is no attack.",
    )
    CANNOT_MOVE = _trait(
        "cannot",
        "cannot",
        "move",
        Trait.CANNOT_MOVE,
        -0.3,
        "Nor duel, swap or be an ally. It can be recalled.",
        "WHO (<cannot> (move | be moved) | [is|are] immobile|immobilized|frozen|rooted|stationary)"
        " | WHO <cannot> move or|nor attack @next=cannot_attack {no_attack} @both",
    )
    CANNOT_ATTACK = _trait(
        "cannot",
        "cannot",
        "attack",
        Trait.CANNOT_ATTACK,
        -0.3,
        "Nor duel or be an ally.",
        "WHO <cannot> attack | WHO <cannot> attack or|nor move @next=cannot_move {no_move} @both",
    )
    CANNOT_BE_ATTACKED = _trait(
        "cannot",
        "cannot",
        "be attacked",
        Trait.CANNOT_BE_ATTACKED,
        0.5,
        "An attack under way goes on.",
        "WHO (<cannot> be (attacked | targeted by attacks) | <immune> attacks)"
        " | enemies <cannot> attack WHOM",
    )
    CANNOT_BE_CAPTURED = _trait(
        "cannot",
        "cannot",
        "be captured",
        Trait.CANNOT_BE_CAPTURED,
        0.1,
        "It can still lose a duel.",
        "WHO (<cannot> be captured | <immune> capture(s))",
    )
    ONLY_DUELS = _trait(
        "can",
        "can",
        "be attacked only in a duel",
        Trait.ONLY_DUELS,
        0.1,
        "No plain or ranged attack hits it.",
        "WHO (can|may only be attacked | <cannot> be attacked except) in|by [a] <duel>",
    )
    IGNORE_TRAPS = _trait(
        "ignore",
        "ignores",
        "traps",
        Trait.IGNORES_TRAPS,
        0.1,
        "They stay where they are, face down.",
        "WHO (ignore(s)|avoid(s) | [can] (walk(s)|move(s)|pass|passes|fly|flies over|through) | <immune>"
        " | (<does_not> | <cannot>) (trigger(s)|spring(s) | set(s) off)) [all|any] [enemy] traps"
        " [without triggering|springing them] | [enemy] traps (have no effect on | (<does_not>"
        " | <cannot>) affect|harm|stop) WHOM",
    )
    FIRST_STRIKE = _trait(
        "strike",
        "strikes",
        "first",
        Trait.FIRST_STRIKE,
        0.2,
        "It has first strike.",
        "WHO ([<gets>] first strike | [always] strike(s) first) | give(s) WHOM first strike",
    )
    IGNORE_FIRST_STRIKE = _trait(
        "ignore",
        "ignores",
        "first strike",
        Trait.IGNORES_FIRST_STRIKE,
        0.1,
        "That cancels none of its attacks.",
        "WHO <immune> first strike",
    )
    SAVE_STEPS = Word(
        *_lasting(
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
        only=_ONCE,
        price=0.3,
        more=More.BETTER,
        note="As far as the deck goes.",
    )
    OPPONENT_DRAWS = Word(
        "opponent draws {n} [card(s)]",
        "(<they> draws | <they_must> draw) <cards>",
        only=_ONCE,
        price=-0.3,
        more=More.WORSE,
        note="The same for them.",
    )
    DISCARD = Word(
        Form("discard {n} [card(s)]", "<discard>", asks=Phase.DISCARD),
        only=(Trigger.TO_ACTIVATE, *_ONCE),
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
        only=_ONCE,
        price=0.2,
        more=More.BETTER,
        note="Of their choice.",
    )
    RANDOM_DISCARD = Word(
        "opponent discards {n} [card(s)] at random",
        "<random_discard>",
        only=_ONCE,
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
        only=_ONCE,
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
        only=_ONCE,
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
        only=_ONCE,
        price=0.35,
        more=More.BETTER,
        note="Of your choice, into your hand.",
    )
    STEAL = Word(
        "steal {n} (bounty card(s) | bounty | bounties)",
        "steal(s) ({n} [<extra>] | an <extra> {n}) (bounty card(s) | bounty|bounties) [from (<opponent>"
        " | <their> <back_lot>)]",
        "take|claim {n} [<extra>] (bounty card(s) | bounty|bounties) from (<opponent> | <their> <back_lot>)",
        only=_ONCE,
        price=2,
        more=More.BETTER,
        note="As a thief does, but no Back-Lot defense stops it.",
    )
    ACTIONS = Word(
        "gain {actions} action(s)",
        "gain|get|take|have {actions} [<extra>] action(s) [this turn]",
        "{plus} action(s)",
        "(regain | get back) {actions} action(s)",
        only=_but(Trigger.END_OF_TURN, Trigger.DEFENDING, Trigger.HOLDING),
        price=0.3,
        more=More.BETTER,
        note="Only in your own turn, before its end.",
    )
    BANK = Word(
        "put this card into|in the|your Back-Lot",
        "(put|place|move|send|add <it> | <it> goes | <it> is placed|put)"
        " [directly] into|in|to the|your <back_lot> [<instead>]",
        "bank <it>",
        only=_ONCE,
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
        only=_ONCE,
        price=0.2,
        note="From the board, from the Back-Lot, or after its use.",
    )
    DISCARD_ITSELF = Word(
        "discard this card",
        "discard|sacrifice|scrap|trash <it>",
        only=_ONCE,
        price=-0.85,
        note="From where its ability acts.",
    )
    STEPS = Word(
        *_done(
            "take",
            "takes",
            "{n} free step(s)",
            "take(s)|get(s)|gain(s)|make(s) <steps> | [may|can @may] move(s) <tiles>",
            "move WHOM <tiles>",
            moves=1,
        ),
        Also("move|moves {n} [tile(s)]", own=1, moves=1),
        Form("first take {n} free step(s)", own=1, moves=1, first=1, only=STEPS_WAIT_AFTER),
        only=_ONCE,
        preferred=True,
        price=0.2,
        more=More.BETTER,
        note="Steps that you choose; `stop` gives up the rest.",
    )
    KEEP_STEPS = Word(
        *_done(
            "keep",
            "keeps",
            "{n} free step(s) for later",
            "keep(s)|save(s)|store(s)|bank(s)|gain(s)|get(s) <steps> (for later [use] | for a later turn"
            " | (to | that it can) use later [this turn])",
        ),
        only=_ONCE,
        price=0.2,
        more=More.BETTER,
        note="Its next moves cost no action, in this turn or any other.",
    )
    STEP_ASIDE = Word(
        *_done(
            "step",
            "steps",
            "aside",
            "(dodge(s)|sidestep(s) [the attack] | move(s)|step(s) (aside|away | <to_a_free_tile>)) [instead]",
            "move WHOM (aside|away | <to_a_free_tile>) [instead]",
            moves=1,
        ),
        only=_ONCE,
        price=0.05,
        note="One step to a vacant tile that you choose. An attack or a capture on it then misses.",
    )
    JUMP = Word(
        *_done(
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
        only=_ONCE,
        price=0.4,
        note="To a vacant tile that you choose. Only a diagonal move can end on an enemy gate.",
    )
    MOVE = Word(
        *_done(
            "move",
            "moves",
            "{direction}",
            "move(s)|step(s) <one_tile> | is|are pushed <one_tile>",
            "move|push WHOM <one_tile>",
            moves=1,
        ),
        only=_ONCE,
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
            own=1,
            moves=1,
        ),
        only=_but(Trigger.DEFEATED, Trigger.SCORING),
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
        only=_ONCE,
        price=-0.3,
        note="Recalls the character to its player's hand, which ends an attack on it.",
    )
    DEFEAT = Word(
        "defeat {whom}",
        "<defeat> {whom}",
        "{whom} is|are <defeated>",
        "<choose> <defeat> <them>",
        only=_ONCE,
        price=-1.2,
        note="It lies face down.",
    )
    SEIZE = Word(
        "capture {whom}",
        "claim {whom}",
        "<choose> capture|claim <them>",
        only=_ONCE,
        price=-2,
        note="An enemy goes to your Back-Lot.",
    )
    DESTROY = Word(
        "discard {whom}",
        "<choose> discard <them>",
        "{whom} is|are discarded",
        only=_ONCE,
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
        only=_ONCE,
        price=0.1,
        note="Adjacent ones include any under the character.",
    )
    CALL_OFF = Word(
        "call off the attack",
        "(cancel|negate|stop|prevent|end|block|counter | call off) the|an|that|one attack",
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


_IN_ITS_FIGHT = {
    **dict.fromkeys(("attack_upgrade", "condition"), Trigger.ATTACKING),
    **dict.fromkeys(("defense_upgrade", "tele_portal", "bargaining_chip"), Trigger.DEFENDING),
}


def _implied(card: Any, is_paid_for: bool) -> tuple[Trigger, ...]:
    """The triggers of a sentence that names none. With a limit or a cost, its player calls on it."""
    kind = Type.CHARACTER if card is None else card.kind
    if TRAPS >> kind & 1:
        return (Trigger.SPRUNG,)
    if card is not None and card.type in _IN_ITS_FIGHT:
        return (_IN_ITS_FIGHT[card.type],)
    if kind != Type.CHARACTER and HELD >> kind & 1:
        return (
            (Trigger.BACK_LOT, Trigger.ACTION)
            if kind == Type.HELD_BOUNTY
            else (Trigger.ACTION, Trigger.BACK_LOT)
        )
    return (Trigger.FREE_ACTION,) if is_paid_for else LASTING


VOCABULARY = Vocabulary(
    slots=SLOTS,
    triggers=Trigger,
    places=Place,
    limits=Limit,
    costs=Cost,
    conditions=Condition,
    effects=Effect,
    implied=_implied,
    snippets=SNIPPETS,
)
