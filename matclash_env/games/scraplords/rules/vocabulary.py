"""ScrapLords' words for abilities. Prices are in bounties: a drawn card or an action is worth about 0.3."""

from matclash_env.cards.vocabulary import Vocabulary
from matclash_env.cards.words import Also, Form, More, Word, Words
from matclash_env.games.scraplords.rules.cards import MAX_STAT
from matclash_env.games.scraplords.rules.slots import SLOTS
from matclash_env.games.scraplords.rules.terms import Group, Lasts, Phase, Trait


def _event(*forms: str | Form, note: str, voluntary: bool = False) -> Word:
    return Word(*forms, note=note, may=True, either=True, voluntary=voluntary)


class Trigger(Words):
    ALWAYS = Word("always", lasting=True, note="Holds while the character stands on the board.")
    BACK_LOT = Word(
        "in the Back-Lot",
        "in|from [your] Back-Lot",
        "from the Back-Lot",
        lasting=True,
        note="Holds for whoever has the card in their Back-Lot, once for each copy.",
    )
    TO_ACTIVATE = Word("to activate|play", lasting=True, note="Is asked whenever the card would be played.")
    ACTION = _event(
        Form("as an action"),
        Form("as {several} actions"),
        note="You call on it in your turn, as often as you pay.",
        voluntary=True,
    )
    FREE_ACTION = _event(
        "on your turn", note="The same for no action. It needs a limit or a cost.", voluntary=True
    )
    START_OF_TURN = _event("at [the] start of [the|your] turn", note="After your turn's free draw.")
    END_OF_TURN = _event("at [the] end of [the|your] turn", note="After your last action.")
    ACTIVATION = _event(
        Form("on activation|play", "when activated"),
        Form("when {anyone} {which} is activated"),
        note="It has entered its gate, and has yet to take its free steps.",
    )
    ATTACKING = _event(
        Form("when attacking"),
        Form("when {a_friend} {which} attacks"),
        note="The attack's actions are spent, and it has yet to strike.",
    )
    DEFENDING = _event(
        Form("when defending|attacked"),
        Form("when {a_friend} {which} is attacked"),
        note="The attacker has struck, and the defender has yet to stand.",
    )
    DUEL_WON = _event(
        Form("on winning a duel"),
        Form("when {anyone} {which} wins a duel"),
        note="It has won a duel, or a team attack as the ally, and has moved in.",
    )
    DEFEATING = _event(
        Form("on defeating an enemy"),
        Form("when {anyone} {which} defeats a character"),
        note="Its attack of any kind has won.",
    )
    FAILING = _event(
        Form("on failing an attack"),
        Form("when {anyone} {which} fails an attack"),
        note="Its attack has fallen short, or first strike has cancelled it.",
    )
    HOLDING = _event(
        Form("on holding off an attack"),
        Form("when {anyone} {which} holds off an attack"),
        note="An attack on it has failed in that way.",
    )
    DEFEATED = _event(
        Form("on being defeated"),
        Form("when {anyone} {which} is defeated"),
        note="An attack, a trap, a capture or an ability has beaten it. It has yet to leave its tile.",
    )
    CAPTURED = _event(
        Form("when about to be captured"),
        Form("when {anyone} {which} is about to be captured"),
        note="An enemy's step or ability would capture it. A duel is no capture.",
    )
    CAPTURING = _event(
        Form("on capturing an enemy"),
        Form("when {anyone} {which} captures a character"),
        note="It has claimed the enemy, and has yet to move in.",
    )
    THIEF = _event(
        Form("when a thief enters your gate", group=Group.ENEMIES),
        note="An enemy stands on your gate, and has yet to steal.",
    )
    SCORING = _event(
        Form("on scoring [at a gate]"),
        Form("when {anyone} {which} scores"),
        note="After its theft. It is still on the gate, but cannot move.",
    )
    SPRUNG = _event("when sprung", note="For a trap: `that character` has sprung it.")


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
        only=_but(Trigger.SPRUNG),
        note="The card acts while it lies in your Back-Lot, and stays there.",
    )
    HAND = Word(
        "from your hand",
        only=_but(Trigger.SPRUNG),
        note="The card is played from your hand for this, and is discarded.",
    )


class Limit(Words):
    TURN = Word(
        Form("once a|per|each turn", amount=1),
        Form("twice a|per|each turn", amount=2),
        Form("{n} times a|per|each turn"),
        only=_ONCE,
        note="In each player's turn. Each copy on the board or in a Back-Lot has its own uses.",
    )
    GAME = Word(
        Form("once a|per game", amount=1),
        Form("twice a|per game", amount=2),
        Form("{n} times a|per game"),
        only=_ONCE,
        note="For each player, whichever copy it is.",
    )


class Cost(Words):
    DISCARD = Word(
        Form("discard {n} [other] [card(s)]", asks=Phase.DISCARD),
        Form("discard {n} [other] {so_many}", asks=Phase.DISCARD),
        only=_ONCE,
        price=-0.25,
        more=More.WORSE,
        note="Other cards of your choice, from your hand.",
    )
    SCRAP = Word(
        Form("discard {n} {so_many} from your Back-Lot", asks=Phase.SCRAP),
        only=_ONCE,
        price=-1,
        more=More.WORSE,
        note="Cards of your choice.",
    )
    DISCARD_ITSELF = Word("discard this card", only=_ONCE, price=-0.85, note="From where its ability acts.")
    DISCARD_FROM_HAND = Word(
        "discard this card from your hand",
        only=_but(Trigger.SPRUNG),
        price=-0.85,
        note="The same as the place `from your hand`.",
    )
    ACTIONS = Word(
        "spend {actions} action(s)",
        only=_but(Trigger.ACTION, Trigger.END_OF_TURN, Trigger.DEFENDING, Trigger.HOLDING),
        price=-0.3,
        more=More.WORSE,
        note="Only in your own turn.",
    )


def _about_it(*wordings: str, note: str) -> Word:
    return Word(Form(*wordings, own=1), only=_ON_THE_BOARD, note=note)


class Condition(Words):
    ON_OWN_GATE = _about_it("on [its|your] own gate", note="The character stands in row 1.")
    IN_OWN_HALF = _about_it("in [its|your] own half", note="In rows 1 to 3.")
    IN_ENEMY_HALF = _about_it("in [the] enemy half", note="In rows 4 to 6.")
    BESIDE_FRIEND = _about_it("beside a friend {which}", note="One stands on the next tile.")
    BESIDE_ENEMY = _about_it("beside an enemy {which}", note="The same.")
    BESIDE_CARD = _about_it("beside {card}", note="That character, of either side, stands on the next tile.")
    DUEL = Word(
        "in a duel",
        only=(*LASTING, *_FIGHTING),
        note="For the attacker and defender, not an ally. When lasting, it governs only attack and defense.",
    )
    TEAM_ATTACK = Word(
        "in a team attack", only=(Trigger.DEFENDING, *_AFTER_A_FIGHT), note="An ally has joined the attack."
    )
    RANGED = Word("the attack is ranged", only=_FIGHTING, note="The attacker is not beside the target.")
    AHEAD = Word("[you are] ahead", note="By the count of bounty cards.")
    BEHIND = Word("[you are] behind", note="The same.")
    OWN_TURN = Word("it is your turn", note="You are the one with actions to spend.")
    ENEMY_TURN = Word("it is their turn", note="The opponent is.")
    IN_PLAY = Word(
        "{card} is in play",
        note="That character stands on the board, or that other card lies in a Back-Lot, on either side.",
    )
    ON_YOUR_SIDE = Word("{card} is on your side", note="The same, on yours.")
    FOUND = Word(
        Form("{card} is {pile}"), Form("any|a|an {one_card} is {pile}"), note="At least one copy is there."
    )
    AT_LEAST = Word("there are {n} or more {things}", note="They are counted.")
    AT_MOST = Word(Form("there are no {things}"), Form("there are {n} or fewer {things}"), note="The same.")
    IS = Word(
        Form("{role} is tagged {tag}"),
        Form("{role} is {card}"),
        Form("{role} is {region}"),
        Form("{role} has {measure} {most} or less"),
        Form("{role} has {measure} {least} or more"),
        only=_ONCE,
        note="By the numbers that are printed on it.",
    )


_BONUS = "({stat} {bonus} | {bonus} {stat})"
_GAIN = f"[gain|gains|gets] {_BONUS}"


def _done(verb: str, verbs: str, rest: str, **fixed: int) -> list[Form]:
    """What the ability's own character, one character or a group does."""
    return [
        Form(f"{verb}|{verbs} {rest}", own=1, **fixed),
        Form(f"{{one}} {verbs}|{verb} {rest}", **fixed),
        Form(f"{{many}} {verb}|{verbs} {rest}", **fixed),
    ]


def _lasting(own: str, group: str, **fixed: int) -> list[Form]:
    return [Form(own, only=[Trigger.ALWAYS], **fixed), Form(group, only=LASTING, **fixed)]


def _trait(verb: str, verbs: str, rest: str, trait: Trait, price: float, note: str) -> Word:
    """It may last, or be given for a time."""
    for_a_time = [
        kind(f"{form.wordings[0]} {lasts}", only=_ONCE, **form.fixed, **fixed)
        for kind, lasts, fixed in ((Form, "{lasts}", {}), (Also, "", {"lasts": Lasts.THIS_TURN}))
        for form in _done(verb, verbs, rest, trait=trait)
    ]
    lasting = _lasting(f"{verb}|{verbs} {rest}", f"{{many}} {verb} {rest}", trait=trait)
    return Word(*lasting, *for_a_time, price=price, note=note)


class Effect(Words):
    BOOST = Word(
        Form(_GAIN),
        Form(f"{_GAIN} for each {{thing}}"),
        only=(Trigger.ALWAYS, *IN_A_FIGHT),
        price=0.2,
        more=More.BETTER,
        note="Changes its own number. In an attack it is an upgrade instead, for that attack alone.",
    )
    LEND = Word(
        Form(f"{{many}} get|gain {_BONUS}"),
        Form(f"{{whole_group}} get|gain {_BONUS} for each {{piled}}"),
        only=LASTING,
        price=0.3,
        more=More.BETTER,
        note="Changes theirs.",
    )
    CHANGE = Word(
        Form(f"{_GAIN} {{lasts}}", own=1),
        Form(f"{_GAIN} for each {{thing}} {{lasts}}", own=1),
        Form(f"{{one}} gets|gains {_BONUS} {{lasts}}"),
        Form(f"{{many}} get|gain {_BONUS} {{lasts}}"),
        Also(_GAIN, f"{_GAIN} for each {{thing}}", only=_but(*IN_A_FIGHT), own=1, lasts=Lasts.THIS_TURN),
        Also(f"{{whom}} get|gets|gain|gains {_BONUS}", lasts=Lasts.THIS_TURN),
        only=_ONCE,
        price=0.15,
        more=More.BETTER,
        note="Changes a number for a time. `for good` ends when the character leaves the board.",
    )
    WEAKEN = Word(
        "[the] target gets defense {loss}",
        only=[Trigger.ATTACKING],
        preferred=True,
        price=-0.2,
        more=More.WORSE,
        note="Is a condition: it lasts for the turn, and can take a defense below 0.",
    )
    CAP = Word(
        *_lasting("cap attacks (on it at | at) {limit}", "cap attacks on {many} at {limit}"),
        price=0.4,
        flat=True,
        more=More.WORSE,
        note="The total, with the ally's part, counts at most N. The lowest cap holds.",
    )
    LIMIT_ATTACKS = Word(
        *_lasting(
            "at most {n} attack(s) on it in a turn",
            "at most {n} attack(s) on each of {many} in a turn",
            trait=Trait.CANNOT_BE_ATTACKED,
        ),
        price=0.2,
        flat=True,
        more=More.WORSE,
        note="After that many it cannot be attacked again in that turn.",
    )
    CAPTURE = Word(
        *_lasting("capture|captures by moving", "{many} capture by moving", amount=MAX_STAT),
        *_lasting(
            "capture|captures by moving up to defense {limit}",
            "{many} capture by moving up to defense {limit}",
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
    )
    CANNOT_ATTACK = _trait("cannot", "cannot", "attack", Trait.CANNOT_ATTACK, -0.3, "Nor duel or be an ally.")
    CANNOT_BE_ATTACKED = _trait(
        "cannot", "cannot", "be attacked", Trait.CANNOT_BE_ATTACKED, 0.5, "An attack under way goes on."
    )
    CANNOT_BE_CAPTURED = _trait(
        "cannot", "cannot", "be captured", Trait.CANNOT_BE_CAPTURED, 0.1, "It can still lose a duel."
    )
    ONLY_DUELS = _trait(
        "can",
        "can",
        "be attacked only in a duel",
        Trait.ONLY_DUELS,
        0.1,
        "No plain or ranged attack hits it.",
    )
    IGNORE_TRAPS = _trait(
        "ignore", "ignores", "traps", Trait.IGNORES_TRAPS, 0.1, "They stay where they are, face down."
    )
    FIRST_STRIKE = _trait("strike", "strikes", "first", Trait.FIRST_STRIKE, 0.2, "It has first strike.")
    IGNORE_FIRST_STRIKE = _trait(
        "ignore",
        "ignores",
        "first strike",
        Trait.IGNORES_FIRST_STRIKE,
        0.1,
        "That cancels none of its attacks.",
    )
    SAVE_STEPS = Word(
        *_lasting("keep|keeps unused free steps", "{many} keep unused free steps", trait=Trait.KEEPS_STEPS),
        price=0.1,
        note="The free steps of its activation that you `stop` are kept for later.",
    )
    NEEDS_IN_PLAY = Word(
        "needs {card} in play",
        only=[Trigger.TO_ACTIVATE],
        price=-0.3,
        note="The card cannot be played otherwise.",
    )
    NEEDS_ON_YOUR_SIDE = Word(
        "needs {card} on your side", only=[Trigger.TO_ACTIVATE], price=-0.4, note="The same."
    )
    NEEDS = Word(
        Form("needs {card} {pile}"),
        Form("needs {n} or more {things}"),
        Also("needs a|an {thing}", amount=1),
        only=[Trigger.TO_ACTIVATE],
        price=-0.3,
        flat=True,
        more=More.WORSE,
        note="The same.",
    )
    DRAW = Word(
        Form("draw {n} [card(s)]"),
        Form("draw {n} [card(s)] for each {thing}"),
        only=_ONCE,
        price=0.3,
        more=More.BETTER,
        note="As far as the deck goes.",
    )
    OPPONENT_DRAWS = Word(
        "opponent draws {n} [card(s)]", only=_ONCE, price=-0.3, more=More.WORSE, note="The same for them."
    )
    DISCARD = Word(
        Form("discard {n} [card(s)]", asks=Phase.DISCARD),
        only=(Trigger.TO_ACTIVATE, *_ONCE),
        price=-0.25,
        more=More.WORSE,
        note="Of your choice, or all that you hold if that is less. After `to activate` you must have them.",
    )
    OPPONENT_DISCARDS = Word(
        Form("opponent discards {n} [card(s)]", asks=Phase.DISCARD),
        only=_ONCE,
        price=0.2,
        more=More.BETTER,
        note="Of their choice.",
    )
    RANDOM_DISCARD = Word(
        "opponent discards {n} [card(s)] at random",
        only=_ONCE,
        price=0.3,
        more=More.BETTER,
        note="Nobody chooses.",
    )
    REVEAL = Word(
        Form("opponent shows their hand", shows=1), only=_ONCE, price=0.05, note="Those cards stay known."
    )
    SEARCH = Word(
        Form("search your deck for any|a|an {one_card}", "search your deck for {one_card}", shows=1),
        only=_ONCE,
        price=0.35,
        note="You draw one such card at random, and show it.",
    )
    RETRIEVE = Word(
        Form("take {n} {so_many} from your discards", asks=Phase.RETRIEVE, shows=1),
        only=_ONCE,
        price=0.35,
        more=More.BETTER,
        note="Of your choice, into your hand.",
    )
    STEAL = Word(
        "steal {n} (bounty card(s) | bounty | bounties)",
        only=_ONCE,
        price=2,
        more=More.BETTER,
        note="As a thief does, but no Back-Lot defense stops it.",
    )
    ACTIONS = Word(
        "gain {actions} action(s)",
        only=_but(Trigger.END_OF_TURN, Trigger.DEFENDING, Trigger.HOLDING),
        price=0.3,
        more=More.BETTER,
        note="Only in your own turn, before its end.",
    )
    BANK = Word(
        "put this card into|in the|your Back-Lot",
        only=_ONCE,
        price=1,
        note="Yours. A bounty card counts there, and any card's Back-Lot abilities work.",
    )
    TAKE_BACK = Word(
        Form("return this card to your hand", shows=1),
        only=_ONCE,
        price=0.2,
        note="From the board, from the Back-Lot, or after its use.",
    )
    DISCARD_ITSELF = Word("discard this card", only=_ONCE, price=-0.85, note="From where its ability acts.")
    STEPS = Word(
        *_done("take", "takes", "{n} free step(s)", moves=1),
        Also("move|moves {n} [tile(s)]", own=1, moves=1),
        Form("first take {n} free step(s)", own=1, moves=1, first=1, only=STEPS_WAIT_AFTER),
        only=_ONCE,
        price=0.2,
        more=More.BETTER,
        note="Steps that you choose; `stop` gives up the rest.",
    )
    KEEP_STEPS = Word(
        *_done("keep", "keeps", "{n} free step(s) for later"),
        only=_ONCE,
        price=0.2,
        more=More.BETTER,
        note="Its next moves cost no action, in this turn or any other.",
    )
    STEP_ASIDE = Word(
        *_done("step", "steps", "aside", moves=1),
        only=_ONCE,
        price=0.05,
        note="One step to a vacant tile that you choose. An attack or a capture on it then misses.",
    )
    MOVE = Word(
        *_done("move", "moves", "{direction}", moves=1),
        only=_ONCE,
        price=0,
        note="One forced step, as its own player names directions, if the tile can be entered.",
    )
    SWAP = Word(
        Form("swap [places] with {partner}", own=1, moves=1),
        only=_but(Trigger.DEFEATED, Trigger.SCORING),
        price=0.05,
        note="They change places. An attack or a capture then falls on the one that has come in.",
    )
    RETURN = Word(
        Form("return to [the|your] hand", own=1),
        Form("return {whom} to [the] hand"),
        only=_ONCE,
        price=-0.3,
        note="Recalls the character to its player's hand, which ends an attack on it.",
    )
    DEFEAT = Word("defeat {whom}", only=_ONCE, price=-1.2, note="It lies face down.")
    SEIZE = Word("capture {whom}", only=_ONCE, price=-2, note="An enemy goes to your Back-Lot.")
    DESTROY = Word("discard {whom}", only=_ONCE, price=-1, note="It goes to its player's discards.")
    DISARM = Word(
        Form("discard adjacent enemy traps", own=1),
        Form("discard all enemy traps", everywhere=1),
        only=_ONCE,
        price=0.1,
        note="Adjacent ones include any under the character.",
    )
    CALL_OFF = Word(
        "call off the attack",
        only=[Trigger.DEFENDING],
        price=0.5,
        note="As a Bargaining Chip, but the attacker does not draw.",
    )
    PREVENT_CAPTURE = Word(
        "prevent the capture", only=[Trigger.CAPTURED], price=1.5, note="The captor stays where it is."
    )
    STOP_THEFT = Word(
        "stop the theft", only=[Trigger.THIEF], price=2, note="The thief steals nothing, but still scores."
    )
    DEFEND_GATE = Word(
        "defend the gate",
        only=[Trigger.THIEF],
        price=2,
        note="It goes from the Back-Lot onto that gate, and the thief back to where it came from.",
    )


TRAIT_WORDS = tuple(
    effect for effect in Effect if any("lasts" in f.fixed and "trait" in f.fixed for f in effect.word.forms)
)
"""Those that give a trait, lastingly or for a time."""

VOCABULARY = Vocabulary(
    slots=SLOTS,
    triggers=Trigger,
    places=Place,
    limits=Limit,
    costs=Cost,
    conditions=Condition,
    effects=Effect,
    implied=LASTING,
)
