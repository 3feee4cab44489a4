"""A word is declared once, and its reading, face, record and dispatch follow."""

import numpy as np
import pytest

from matclash_env import InputError
from matclash_env.cards.abilities import rules_text
from matclash_env.cards.firings import Firing, clear_firings, count_firings, firing_log, firings, note_firing
from matclash_env.cards.handlers import Handlers
from matclash_env.cards.slots import UNSET, Choice, Name, Number, Part
from matclash_env.cards.vocabulary import Vocabulary
from matclash_env.cards.words import Form, More, Word, Words
from matclash_env.jit.compiling import Code, compile_kernel


class Trigger(Words):
    ALWAYS = Word("always", lasting=True)
    ACTION = Word("as an action", may=True, either=True)


class Limit(Words):
    TURN = Word("once a|per turn", only=[Trigger.ACTION])


class Cost(Words):
    DISCARD = Word("discard {n} [card(s)]", only=[Trigger.ACTION], price=-0.5, more=More.WORSE)


class Condition(Words):
    AHEAD = Word("[you are] ahead")
    GATE = Word("on own gate", only=[Trigger.ALWAYS])
    IN_PLAY = Word("{card} is in play")


class Effect(Words):
    DRAW = Word("draw {n} [card(s)]", only=[Trigger.ACTION], price=1, more=More.BETTER)
    STEPS = Word("take {n} free step(s)", only=[Trigger.ACTION], price=0.25, more=More.BETTER)
    LEND = Word("{who} get {stat} {bonus}", price=2, more=More.BETTER)


class Group(Code):
    FRIENDS = 0
    ENEMIES = 1


SLOTS = {
    "n": Number(1, 5),
    "bonus": Number(-9, 9, signed=True),
    "stat": Choice("stat", {"attack": 0, "defense": 1, "defence": 1}),
    "group": Choice("group", {group.label: group for group in Group}, hostile=[Group.ENEMIES]),
    "who": Part(Form("{group}"), Form("{group} tagged {tag}"), Form("{group} on a gate", on_gate=1)),
    "tag": Name("tag"),
    "card": Name("card"),
}
WORDS = Vocabulary(
    slots=SLOTS, triggers=Trigger, limits=Limit, conditions=Condition, costs=Cost, effects=Effect
)
NAMES = {"tag": ["pack", "Tin Can"], "card": ["near_fall_2", "ahead", "Rex, the Bold", "on"]}


def compiled(text):
    record = np.zeros(1, WORDS.record).view(np.recarray)
    WORDS.write(record[0], WORDS.parse(text, **NAMES))
    return record[0].rows.view(np.recarray)[0]


def test_every_part_of_an_ability_reaches_the_record():
    row = compiled("as an action, once a turn, if not ahead, discard 2: may draw 3 or enemies get attack -2")
    assert (row.when.code, row.limit.code, row.optional) == (Trigger.ACTION, Limit.TURN, 1)
    assert (row.condition_count, row.cost_count, row.effect_count, row.branch_count) == (1, 1, 2, 2)
    assert row.conditions[["code", "negated"]][0].tolist() == (Condition.AHEAD, 1)
    assert row.costs[["code", "amount", "price"]][0].tolist() == (Cost.DISCARD, 2, -1)
    assert row.effects[["code", "amount", "group", "branch", "price"]][:2].tolist() == [
        (Effect.DRAW, 3, UNSET, 0, 3),
        (Effect.LEND, -2, Group.ENEMIES, 1, 4),
    ]
    assert compiled("as an action: draw 1").limit.code == UNSET


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("always: friends tagged pack get defense +1, enemies on a gate get attack -1", None),
        ("as an action: either draw 1 then take 2 free steps, or take 1 free step", None),
        ("as an action, if ahead and ahead is in play: draw 1", None),
        ("as an action, if on is not in play, or if ahead: draw 1", None),
        ('as an action, if "Rex, the Bold" is in play: draw 1', None),
        (
            "always: enemies tagged tin-can get Defence\u22121",
            "always: enemies tagged Tin Can get defense -1",
        ),
        ("As an action, draw a card unless you are ahead.", "as an action, if not ahead: draw 1"),
        ("as an action, if you aren't ahead: draw 1", "as an action, if not ahead: draw 1"),
        (
            "as an action, unless ahead or Near-Fall-2 is in play: draw 1",
            "as an action, if not ahead and near_fall_2 is not in play: draw 1",
        ),
        (
            "as an action, if ahead or on is in play, and if ahead is in play: draw 1",
            "as an action, if ahead and ahead is in play, or if on is in play and ahead is in play: draw 1",
        ),
        (
            "As an action, you may discard a card to draw two cards, once per turn.",
            "as an action, once a turn, discard 1: may draw 2",
        ),
    ],
)
def test_a_text_is_printed_in_one_way(typed, printed):
    assert [ability.text for ability in WORDS.parse(typed, **NAMES)] == [printed or typed]


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("as an action: drow 2", ["'drow' does not fit after 'as an action:'", "nearest is 'draw"]),
        ("as an action: draw 12", ["'12'", "a number from 1 to 5"]),
        ("as an action: draw 2.5", ["'2.5'"]),
        ("as an action: draw -2", ["'-2'"]),
        ("as an action: draw", ["something is missing after 'as an action: draw'"]),
        ("as an action: draw 1; " * 5, ["5 abilities on a card are more than the limit of 4"]),
        ("as an action: draw 1, draw 2, or draw 3", ["unclear what the choice is between"]),
        ("as an action, if on own gate: draw 1", ["'on own gate' does not fit", "ahead, CARD is in play"]),
        ("always: friends get attack 1", ["'1'", "from -9 to +9"]),
        ("always: friends tagged pakc get attack +1", ["'pakc'", "nearest is 'pack'"]),
        ("always: may friends get attack +1", ["'may' does not fit after 'always'"]),
        ("always, once a turn: friends get attack +1", ["'once a turn' does not fit after 'always'"]),
        ("friends get attack +1", ["does not say when", "always: friends get attack +1"]),
    ],
)
def test_a_mistake_gets_the_word_at_fault_and_those_that_fit(typed, parts):
    with pytest.raises(InputError) as refusal:
        WORDS.parse(typed, **NAMES)
    assert [part for part in parts if part not in str(refusal.value)] == []


def test_random_abilities_use_every_word_and_read_back_as_themselves():
    rng, seen = np.random.default_rng(0), set()
    for _ in range(150):
        text = WORDS.random_text(rng, **NAMES)
        (ability,) = WORDS.parse(text, **NAMES)
        assert (ability.text, WORDS.parse(rules_text((ability,)), **NAMES)) == (text, (ability,))
        seen |= {repr(clause.code) for clause in ability.clauses}
    assert seen == {repr(word) for words in WORDS.words.values() for word in words}


def test_a_word_must_say_what_it_is_worth():
    class Unpriced(Words):
        WIN = Word("win")
        DRAW = Word("draw {n}", price=1)

    for word, message in ((Unpriced.WIN, "needs a price"), (Unpriced.DRAW, "whether more is better")):
        with pytest.raises(TypeError, match=message):
            Vocabulary(slots=SLOTS, triggers=Trigger, conditions=(), effects=[word])


def test_a_missing_doubled_or_stray_handler_fails_at_once():
    handlers = Handlers(WORDS.effects_after(Trigger.ACTION))
    handlers.of(Effect.DRAW, Effect.LEND)(lambda effect: 0)
    with pytest.raises(TypeError, match=r"no handler for <Effect\.STEPS"):
        handlers.dispatch()
    with pytest.raises(TypeError, match="two handlers"):
        handlers.of(Effect.DRAW)(lambda effect: 0)
    with pytest.raises(TypeError, match="not among these words"):
        handlers.of(Condition.GATE)(lambda effect: 0)


def test_compiled_conditions_follow_and_or_and_not():
    handlers = Handlers(Condition)
    handlers.of(Condition.AHEAD)(lambda facts, condition: facts & 1 != 0)
    handlers.of(Condition.GATE)(lambda facts, condition: facts & 2 != 0)
    handlers.of(Condition.IN_PLAY)(lambda facts, condition: facts & 4 != 0)
    applies, dtype = handlers.test(), WORDS.record

    def truth_table(raw):
        table = 0
        for facts in range(8):
            table |= applies(facts, raw.view(dtype)[0].rows[0]) << facts
        return table

    kernel = compile_kernel(truth_table, "int64(uint8[::1])", "truth_table")
    for opening, expected in {
        "always": lambda ahead, gate, there: True,
        "if ahead and not on own gate or on is in play": lambda ahead, gate, there: ahead > gate or there,
        "unless ahead and on own gate": lambda ahead, gate, there: not (ahead and gate),
    }.items():
        record = np.zeros(1, dtype)
        text = f"{opening if opening == 'always' else 'always, ' + opening}: friends get attack +1"
        WORDS.write(record[0], WORDS.parse(text, **NAMES))
        wanted = sum(bool(expected(facts & 1, facts >> 1 & 1, facts >> 2)) << facts for facts in range(8))
        assert kernel(record.view(np.uint8)) == wanted


def test_the_log_keeps_firings_in_order_and_counts_them():
    states = np.zeros(2, [("fired", firing_log(4))]).view(np.recarray)
    noted = [Firing(1, 200, 3, 0), Firing(0, 7, 1, 1), Firing(1, 200, 3, 1)]
    for firing in noted:
        note_firing(states[1].fired, *firing)
    assert firings(states[1]["fired"]) == noted
    counts = count_firings(states["fired"], 201)
    assert (counts.sum(), counts[1, 200, 3], counts[0, 7, 1]) == (3, 2, 1)
    clear_firings(states[1].fired)
    assert not any(states.tobytes())
