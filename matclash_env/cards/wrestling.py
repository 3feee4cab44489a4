"""The words for abilities of Mat Clash and SCUFFLE!. "You" are the player of the card.

Prices are in points of Mat Clash. What a word does is in `wrestling/conditions.py`, or for an effect in
each game's `rules/abilities.py`.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Any

from matclash_env.cards.slots import Choice, Number, Part
from matclash_env.cards.vocabulary import Vocabulary
from matclash_env.cards.words import Also, Form, More, Word, Words
from matclash_env.cards.wrestling_english import SNIPPETS
from matclash_env.jit.compiling import Code

MAX_AMOUNT = 9
MAX_BONUS = 99
"""The bonuses that wait for a card add up to this at most."""
OVERTIME = 4
"""As the number of a period."""
_PLACES = {"neutral": "in neutral", "top": "on top", "bottom": "on the bottom"}
_NTH = ("first|1st|opening", "second|2nd", "third|3rd|last|final")


class Trigger(Words):
    PLAY = Word(
        "on play",
        "when played",
        "<when_it> <is> played|used",
        "<when> played|used",
        "(<when>|as|^or) you play|use <it>",
        "(on|upon|after) playing|using [<it>]",
        "(play|played|battlecry | upon play) ?:",
        "playing <it> ?lets",
        note="The card is played.",
    )
    SCORING = Word(
        "on scoring|score [even if stolen]",
        "when it scores",
        "(<when_it> | <when>) [successfully] (scores|scored|succeeds|lands|hits|connects|works) [points]",
        "(<when_it> | <when>) [<is>] (successful|unstopped|unanswered | not <stopped>)",
        "<when_it> goes through|unanswered|unstopped",
        "(<when> | ^or) you [successfully] score|land|hit [points] [with] [<it>]",
        "<on> ([a] scoring|score|hit|success | [a] successful score|hit|takedown|<move>) [with <it>]",
        "<when> <them> (does|do|can not | fail(s) to) <stop> [<it>]",
        "scoring with <it> ?lets",
        note="The card scores points of its own.",
    )
    KEEPING = Word(
        "on keeping its points",
        "<when_it> keeps its points",
        "<when> <its> points stand",
        note="Nothing can take the card's points away any more.",
    )
    STOPPED = Word(
        "on being stopped",
        "on stop|stopped",
        "when stopped",
        "(<when_it> | <when> | <on> being|getting) [<is>] [successfully] <stopped> [by <opponent>]",
        "<when> <them> [successfully] <stop> <it>",
        "<when_it> fails|misses",
        "<on> [a] failure|fail|miss",
        note="The card is answered.",
    )
    STOPPING = Word(
        "on stopping an attack",
        "on defending",
        "<when_it> [successfully] <stop> <an_attack>",
        "<when> you [successfully] <stop> [<an_attack>] with|using <it>",
        "(<when_it> <is> | <when> | <when> you) use|used|play|played [<it>] (to <stop> [<an_attack>]"
        " | as a|an defense|defence|counter|answer)",
        "<when> defending [with <it>]",
        note="The card is played to answer another.",
    )


class Limit(Words):
    BOUT = Word(
        Form("once a <bout>", "(once | one|1 time|use) <each> <bout>", "<the_first_time> <bout>", amount=1),
        Form("twice a <bout>", "twice <each> <bout>", amount=2),
        Form("{n} times a <bout>", "[up to] {n} times|uses|x <each> <bout>"),
        note="For each player, over all copies of the card.",
        share=0.6,
    )
    PERIOD = Word(
        Form("once a period", "(once | one|1 time|use) <each> period", "<the_first_time> period", amount=1),
        Form("twice a period", "twice <each> period", amount=2),
        Form("{n} times a period", "[up to] {n} times|uses|x <each> period"),
        note="The same, counted afresh in each period.",
    )


class Cost(Words):
    DISCARD = Word(
        "discard {n} [card(s)]",
        "discard|discarding {n} [other] [card(s)] [from <hand>]",
        price=-0.6,
        more=More.WORSE,
        note="You choose the cards.",
    )
    LOSE = Word(
        "lose {n} [point(s)]",
        "(lose|losing|pay|paying|spend|spending|sacrifice | give up) {n} <point>",
        price=-1,
        more=More.WORSE,
        note="You must have that many points.",
    )


class Moment(Code):
    """When a condition is judged."""

    BEFORE_CARD = 0
    BEFORE_ABILITIES = auto()
    BY_THEN = auto()


MOMENTS = {
    "before this card": Moment.BEFORE_CARD,
    "before abilities": Moment.BEFORE_ABILITIES,
    "by then": Moment.BY_THEN,
}


class Subject(Enum):
    """What a condition looks at."""

    SCORE = auto()
    POSITION = auto()
    HANDS = auto()


class _Changing(Word):
    """A condition that a card can change, so that it may name the moment at which it is judged."""

    def __init__(
        self,
        subject: Subject,
        who: str,
        *tests: Sequence[str],
        also: Sequence[str] = (),
        **declared: Any,
    ) -> None:
        """Each of `tests` holds the wordings of one form, without `who`. Those of `also` name no moment."""
        self.subject = subject
        forms = []
        for wordings in tests:
            forms += [
                Form(*(f"{who} {test}" for test in wordings)),
                Form(
                    *(f"{who} {test} before this card" for test in wordings),
                    *(f"{who} already {test}" for test in wordings),
                    moment=Moment.BEFORE_CARD,
                    only=(Trigger.PLAY, Trigger.STOPPING),
                    listed=False,
                ),
                Form(
                    *(f"{who} {test} before abilities" for test in wordings),
                    moment=Moment.BEFORE_ABILITIES,
                    listed=False,
                ),
                Form(
                    *(f"{who} {test} (by then | afterwards | after that)" for test in wordings),
                    *(f"{who} then|now {test}" for test in wordings),
                    moment=Moment.BY_THEN,
                    listed=False,
                ),
            ]
        super().__init__(*forms, *map(Also, also), **declared)


_YOU, _THEY = "[you are]", "[the|your] opponent is"
_AT_MOST = ["holding at most {few} card(s)", "holding {few} [card(s)] or fewer|less [card(s)]"]
_AT_LEAST = ["holding at least {many} card(s)", "holding {many} [card(s)] or more [card(s)]"]


class Condition(Words):
    AHEAD = _Changing(
        Subject.SCORE,
        _YOU,
        ["ahead"],
        ["ahead by at least {many}"],
        also=[
            "[<you_are>] [currently] <ahead> [by <margin>]",
            "[<you_are>] <margin> ahead|up",
            "you (lead [<opponent>] | have the lead) [by <margin>]",
            "you have (more <point> | a higher score) [than <the_opponents>]",
            "you have the most <point>",
            "your <a_score> is|are higher|greater|more than <the_opponents>",
            "<opponent> is <behind> [by <margin>]",
            "<opponent> has fewer|less <point> than you",
        ],
        note="Your score is the higher.",
        share=0.4,
        excludes="behind tied",
    )
    BEHIND = _Changing(
        Subject.SCORE,
        _YOU,
        ["behind"],
        ["behind by at least {many}"],
        also=[
            "[<you_are>] [currently] <behind> [by <margin>]",
            "[<you_are>] <margin> behind|down",
            "you trail [<opponent>] [by <margin>]",
            "you have (fewer|less <point> | a|the lower score) [than <the_opponents>]",
            "your <a_score> is|are lower|less than <the_opponents>",
            "<opponent> (is <ahead> | leads | has the lead) [by <margin>]",
            "<opponent> has (more <point> | a|the higher score) [than you [do|have]]",
        ],
        note="Your score is the lower.",
        share=0.35,
        excludes="tied",
    )
    TIED = _Changing(
        Subject.SCORE,
        _YOU,
        ["tied|level"],
        also=["([the] score(s)|points|<bout> is|are | it is | it's | <you_are>) tied|level|even|equal"],
        note="The scores are equal.",
    )
    POSITION = _Changing(
        Subject.POSITION,
        _YOU,
        ["{place} [position]"],
        also=[
            "[<you_are>] [currently] ({place} | from [the] {position}) [position]",
            "you have|hold [the] {position} position",
            "the position is {position}",
            "both wrestlers|players are {neutral} [position]",
            "<opponent> is {their_place} [position]",
        ],
        note="That is your position.",
        excludes="position",
    )
    FEW_CARDS = _Changing(
        Subject.HANDS,
        _YOU,
        _AT_MOST,
        also=[
            "<you_hold> <at_most> <in_hand>",
            "your hand is {empty}",
            "[you have] an {empty} hand",
            "<it> is|was (your | the) {only} card [in [your] hand]",
        ],
        note="The card that is played does not count.",
    )
    MANY_CARDS = _Changing(
        Subject.HANDS,
        _YOU,
        _AT_LEAST,
        also=["<you_hold> <at_least> <in_hand>"],
        note="The card that is played does not count.",
    )
    OPPONENT_FEW_CARDS = _Changing(
        Subject.HANDS,
        _THEY,
        _AT_MOST,
        also=["<they_hold> <at_most> <in_their_hand>", "<their> hand is {empty}"],
        note="By the size of their hand.",
    )
    OPPONENT_MANY_CARDS = _Changing(
        Subject.HANDS,
        _THEY,
        _AT_LEAST,
        also=["<they_hold> <at_least> <in_their_hand>"],
        note="By the size of their hand.",
    )
    PERIOD = Word(
        Form("in overtime", period=OVERTIME),
        Form("in period {period}"),
        Also("[<now>] (in|during | ^is|s) (overtime|ot | sudden victory|death)", period=OVERTIME),
        Also("[<now>] (in|during | ^is|s) (period {period} | [the] {nth} period) [only]"),
        note="Overtime is not period 3.",
        excludes="period",
    )


def subject_of(condition: Condition) -> Subject | None:
    """None for one that no card changes."""
    return condition.word.subject if isinstance(condition.word, _Changing) else None


class Effect(Words):
    DRAW = Word(
        "draw {n} [card(s)]",
        "<draw>",
        Also("<each_player> draw(s) <cards> @next=opponent_draws"),
        price=1,
        more=More.BETTER,
        note="You draw private cards.",
    )
    DRAW_LATER = Word(
        "draw {n} [card(s)] after discarding",
        price=1,
        more=More.BETTER,
        note="You draw once you have chosen your discards.",
    )
    OPPONENT_DRAWS = Word(
        "[the|your] opponent draws {n} [card(s)]",
        "(<they> draws | they draw | <they_must> draw) <cards>",
        price=-1,
        more=More.WORSE,
        note="They draw private cards.",
    )
    DISCARD = Word(
        "discard {n} [card(s)] [after drawing]",
        "<discard>",
        Also("<each_player> [must] discard(s) <own_cards> @next=opponent_discards"),
        price=-0.6,
        more=More.WORSE,
        note="You choose the cards, after all else that the move does.",
    )
    OPPONENT_DISCARDS = Word(
        "[the|your] opponent discards {n} [card(s)]",
        "<they_discard> <their_cards> [of their choice|choosing]",
        "<they> chooses and discards <their_cards>",
        "<they> chooses <their_cards> (to discard | and discards it|them)",
        price=0.6,
        more=More.BETTER,
        note="They choose the cards, after all else that the move does.",
    )
    DISCARD_AT_RANDOM = Word(
        "discard {n} [card(s)] at random",
        "discard <random_cards> [from <hand>]",
        "discard <own_cards> <at_random>",
        "randomly discard <own_cards>",
        Also("<each_player> [must] discard(s) <random_cards> @next=opponent_discards_at_random"),
        price=-1,
        more=More.WORSE,
        note="Chance picks from your hand.",
    )
    OPPONENT_DISCARDS_AT_RANDOM = Word(
        "[the|your] opponent discards {n} [card(s)] at random",
        "<random_discard>",
        price=1,
        more=More.BETTER,
        note="Chance picks from their hand.",
    )
    DISCARD_FROM_THEIR_ROW = Word(
        "discard {n} [card(s)] from [the|your] opponent's row",
        "<remove> <in_rows> [of your choice] <from_their_row>",
        "<remove> {n} of <their> [laid] action|row cards",
        "choose <in_rows> <from_their_row> and <remove> it|them",
        "(<they> loses | <they_discard>) <in_rows> of your choice <from_their_row>",
        price=2,
        more=More.BETTER,
        note="You choose the colours.",
    )
    OPPONENT_DISCARDS_FROM_ROW = Word(
        "[the|your] opponent discards {n} [card(s)] from their row",
        "<they_discard> (<in_rows> <from_their_row> | {n} of their action|row cards)",
        "<they> loses|removes <in_rows> <from_their_row>",
        price=1.5,
        more=More.BETTER,
        note="They choose the colours.",
    )
    DISCARD_FROM_ROW = Word(
        "discard {n} [card(s)] from your row",
        "<remove> <in_rows> from|in your [own] [action] row",
        price=-1.5,
        more=More.WORSE,
        note="You choose the colours.",
    )
    OPPONENT_SHOWS = Word(
        "[the|your] opponent shows|reveals {n} [card(s)]",
        "(<they> shows|reveals | (<they_must> | they) show|reveal) [you] <seen_cards> [to you]",
        "(reveal|see|view | look|peek at) ({n} [random] card(s) [<at_random>] from|in|of <their> hand"
        " | {n} of <their> cards) [<at_random>]",
        price=0.2,
        more=More.BETTER,
        note="Chance picks from the cards that you have not seen.",
    )
    RETURN_TO_HAND = Word(
        "return to hand [after the attack]",
        "<back_to_hand>",
        "keep <it> [in <hand>]",
        "take|get <it> back",
        "pick <it> back up",
        price=1.5,
        note="The card goes back to your hand, face up.",
    )
    SCORE = Word(
        "score {n} [point(s)]",
        "[<it>] <gain> <points>",
        "score(s) {n} <extra>",
        "{bonus} [<extra>] <point>",
        "add <points> [to your <a_score>]",
        "increase your <a_score> by {n} [<point>]",
        price=1,
        more=More.BETTER,
        note="No answer undoes these points.",
    )
    OPPONENT_SCORES = Word(
        "[the|your] opponent scores {n} [point(s)]",
        "(<they> scores|gains|gets|earns|receives | they <gain>) <points>",
        "<they> scores {n}",
        "give|award|concede (<opponent> <points> | <points> to <opponent>)",
        price=-1,
        more=More.WORSE,
        note="They get the points.",
    )
    LOSE = Word(
        "lose {n} [point(s)]",
        "lose|forfeit <points>",
        "[get|score] {minus} <point>",
        "subtract|deduct|remove <points> from your <a_score>",
        "reduce|lower your <a_score> by {n} [<point>]",
        price=-1,
        more=More.WORSE,
        note="No score goes below 0.",
    )
    OPPONENT_LOSES = Word(
        "[the|your] opponent loses {n} [point(s)]",
        "(<they> loses|forfeits | (<they_must> | they) lose) <points>",
        "<they> gets|scores {minus} <point>",
        "subtract|deduct|remove <points> from (<opponent> | <their> <a_score>)",
        "take <points> away from <opponent>",
        "reduce|lower <their> <a_score> by {n} [<point>]",
        Also("steal <points> [from <opponent>] @next=score"),
        "{minus} <point> to|for <opponent>",
        "take away {n} of <their> points",
        "take away <points> from <opponent>",
        price=1,
        more=More.BETTER,
        note="No score goes below 0.",
    )
    NEXT_CARD = Word(
        "your next card scores {bonus} [point(s)]",
        "<next_card> <is_worth> <bonus>",
        "[add|gain|get|score] (<bonus> | {n} [<point>]) to|on|with|for <next_card>",
        "give <next_card> <bonus>",
        price=0.9,
        more=More.BETTER,
        note="The very next card that you play, even one with no points of its own.",
    )
    NEXT_SCORING_CARD = Word(
        "your next scoring card scores {bonus} [point(s)]",
        "<next_scoring_card> <is_worth> <bonus>",
        "[add|gain|get|score] (<bonus> | {n} [<point>]) to|on|with|for <next_scoring_card>",
        "[the] next time [that] you score [,] [you] <gain> (<bonus> | <points>)",
        "your next score <is_worth> <bonus>",
        price=0.7,
        more=More.BETTER,
        note="The bonus waits for a card that has points of its own.",
    )
    POSITION = Word(
        "go|move to {position} [position]",
        "[<wrestlers>] (go(s)|goes|move(s)|return(s)|reset(s)|switch|change(s)|get(s)|escape|stand)"
        " [back] to|into [the] {position} [position]",
        "take|gain|get [the] {position} position",
        "(are [now] | end up | get) {place} [position]",
        "change|set|reset|return [your|the] position to {position}",
        "[the] position becomes {position}",
        "put <opponent> {their_place}",
        "<opponent>|they (take(s)|gain(s)|get(s) {their_place} position | is|are|end(s)"
        " [up|now] {their_place} | goes|go|move(s) to {their_place})",
        price=0,
        note="Both wrestlers move.",
    )
    PLAY_AGAIN = Word(
        "play again",
        Also("<another_turn>", only=[Trigger.PLAY]),
        price=1.5,
        note="You take another turn.",
    )
    PLAY_AT_ONCE = Word(
        "play again at once",
        Also("<another_turn>", only=[each for each in Trigger if each is not Trigger.PLAY]),
        price=1,
        note="The next turn is yours, and nothing is saved for later.",
    )
    PLAY_LATER = Word(
        "play again after your next card",
        price=1.5,
        note="So that card cannot be answered, but for a threat.",
    )
    SKIP = Word(
        "skip [the|your] opponent's [next] turn",
        "skip",
        "[the|your] opponent skips [a turn]",
        "skip <their> [next] turn",
        "(<they> skips|loses|misses|forfeits | (<they_must> | they) skip|lose|miss) <a_turn>",
        "<their> [next] turn is skipped",
        "<them> can not play (on|during their next turn | next turn)",
        price=1.5,
        note="They lose their next turn, but may still answer.",
    )


def wrestling_vocabulary(positions: Mapping[str, int], lacks: Sequence[tuple[Words, str]] = ()) -> Vocabulary:
    """`lacks` are the words that the game refuses, each with the reason."""
    places = {_PLACES[name]: value for name, value in positions.items() if name in _PLACES}
    for start in ("", "in ", "on ", "in the ", "on the "):
        places |= {start + name: value for name, value in positions.items()}

    def own(words: Iterable[Words]) -> list[Words]:
        return [word for word in words if not any(word is lacked for lacked, _ in lacks)]

    return Vocabulary(
        slots={
            "n": Number(1, MAX_AMOUNT),
            "few": Number(0, MAX_AMOUNT),
            "many": Number(1, 20),
            "bonus": Number(1, MAX_AMOUNT, signed=True),
            "period": Number(1, OVERTIME - 1, field="period"),
            "plus": Number(1, MAX_AMOUNT, signed=True),
            "minus": Number(1, MAX_AMOUNT, signed=True, negative=True),
            "under": Number(0, MAX_AMOUNT, shift=-1),
            "over": Number(1, 20, shift=1),
            "none": Part(Also("no", amount=0)),
            "empty": Part(Also("empty", amount=0)),
            "only": Part(Also("last|only|final", amount=0)),
            "nth": Part(*(Also(words, period=number) for number, words in enumerate(_NTH, 1))),
            "neutral": Part(Also("[in [the]] neutral | standing", position=positions["neutral"])),
            "their_place": Part(
                Also("[on|in] [the] top", position=positions["bottom"]),
                Also("[on|in] [the] bottom", position=positions["top"]),
            ),
            "position": Choice("position", positions),
            "place": Choice("position", places),
        },
        triggers=own(Trigger),
        limits=own(Limit),
        conditions=own(Condition),
        costs=own(Cost),
        effects=own(Effect),
        snippets=SNIPPETS,
        implied=(Trigger.PLAY,),
        refused=lacks,
    )
