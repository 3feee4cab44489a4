"""When an ability acts."""

from typing import Any

from matclash_env.cards.words import Form, Word, Words
from matclash_env.games.scraplords.rules.terms import Group


def _event(*forms: str | Form, **declared: Any) -> Word:
    return Word(*forms, may=True, either=True, **declared)


class Trigger(Words):
    ALWAYS = Word(
        "always",
        "(passive|ongoing|static|aura|constant|continuous) [ability|effect] ?:",
        "at all times",
        "(while | as long as) [<it> is] (active | <in_play>)",
        "once activated",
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
            "cost(s) [:] an|one|1 action",
        ),
        Form(
            "as {several} actions",
            "[as|for|with] {several} actions",
            "[you may|can] spend|use|pay {several} actions [to]",
            "cost(s) [:] {several} actions",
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
        "<for_free>",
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
            "(<on>|when) reaching|entering <theirs> <gate>",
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


def events_but(*triggers: Trigger) -> tuple[Trigger, ...]:
    return tuple(trigger for trigger in ONE_SHOT_TRIGGERS if trigger not in triggers)
