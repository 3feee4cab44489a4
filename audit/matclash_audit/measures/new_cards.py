"""A line for each new or changed card: too strong, fair or too weak, by how much, and beside which card."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from types import MappingProxyType
from typing import Any

import numpy as np

from matclash_agents.bots.bot import Bot
from matclash_audit.budget import Amount
from matclash_audit.estimates import Estimate, Readings, greatest, pooled
from matclash_audit.findings import Finding, Kind, figure, label_of, listed
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.playing import bot_of, new_deals, self_play
from matclash_audit.trials import TrialBot
from matclash_audit.variants import stand_ins
from matclash_audit.versions import OwnCard, Versions
from matclash_audit.weighing import by_card, weigh
from matclash_audit.yardstick import FairLimit, YardstickDeck
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import BrokenRule

YARDSTICK = Amount("steps for each four new or changed cards", 4_000_000, 16_000_000)
_CARDS_A_DECK, _DECKS_IN_FULL = 4, 3
"""All decks together get the steps of so many."""
_ROUNDS = (0.125, 0.125, 0.25, 0.5, 1, 1)
"""Of a deck's steps. It plays on while a card is near a limit, and past its steps while one is unknown."""
_FEWEST_GAMES, _GAMES_A_JOB, _PILOT_STEPS = 100, 8192, 5_000
_SHORTEST_GAME = 100
"""Shorter games count as this long, which caps their number."""
_SLACK = 0.5
"""A card that is this share of its room from a limit is judged rightly. A nearer one may go either way."""
_AIM = 0.75
"""A mend is to bring a card within this share of its room."""
_ROUGHEST = 0.4
"""No card is called fair by a figure whose standard error is more than this share of its room."""
_SHUNNED = 1 / 3
"""A card is too weak if it is played less than this share as often as its model, and is worth no more."""
_TOO_STRONG = Kind(
    "too_strong_card",
    "warning",
    "Lower the numbers of {cards}, or give it a drawback. Fewer copies would not make one any weaker.",
    per_card=True,
    too_strong=True,
    is_sought_in_earlier=False,
)
_TOO_WEAK = Kind(
    "too_weak_card",
    "warning",
    "Raise the numbers of {cards}, or take away what it costs.",
    per_card=True,
    is_sought_in_earlier=False,
)
_UNMEASURED = Kind(
    "unmeasured_card", "info", "Run a longer audit.", in_doubt=True, is_sought_in_earlier=False
)
BY_YARDSTICK = (_TOO_STRONG.excess(), _TOO_WEAK.excess())
"""How the readings of those warnings start."""
_VERDICTS = {
    "too_strong": "is too strong",
    "flawed": "has a flaw that its worth does not show",
    "too_weak": "is too weak",
    "unknown": "could not be judged",
    "fair": "is fair",
}
_AT_FAULT = ("too_strong", "flawed", "too_weak")
_ROLES = {
    "model": "{}",
    "earlier": "the standard one",
    "middling": "a middling card, {}",
    "weakest": "the weakest other card, {}",
}


@dataclass(frozen=True)
class Judged:
    own: OwnCard
    verdict: str
    """One of `_VERDICTS`. A card is `flawed` if its worth passes, but another warning is about it."""
    limits: tuple[FairLimit, FairLimit] | None = None
    beside: FairLimit | None = None
    gap: Estimate | None = None
    """What a copy is worth in place of that card."""
    is_near: bool = True
    """More games could well change the verdict."""
    more_games: float | None = None
    """For one that is unknown: how many times as many games would settle it."""
    uses: tuple[Estimate, Estimate] | None = None
    """For one that is too weak since it is shunned: how often it is played, and how often its model."""


class NewCards(Measure):
    doing, time = "weighing the new cards", 4
    blank = MappingProxyType({"new_cards": []})
    spending = """{% if budget.yardstick_games %}The new and changed cards were weighed in
{{ budget.yardstick_games|thousands }} games.{% endif %}"""
    opening = """
{% if audit.new_cards %}
<h2 id="new-cards">Your new and changed cards</h2>
<div class="panel scroll"><table>
<tr><th>Card</th><th></th><th class="n">One copy is worth</th><th class="n">95% interval</th>
<th class="after">In place of</th><th class="n">Limit</th></tr>
{% for one in audit.new_cards %}
<tr><td><b>{{ one.label }}</b> <span class="soft">{{ one.status }}</span></td>
<td class="{{ one.verdict }}"><span class="badge">{{ one.verdict|replace("_", " ") }}</span></td>
{{ cells(one.worth) }}<td>{{ one.beside or "" }}</td>
<td class="n soft">{{ one.limit|figure("points") if one.limit }}</td></tr>
{% endfor %}
</table></div>
<p class="soft">+5 means that a player who draws one copy, and not the other card, wins 55% of games and not
50%. Each card is weighed in a deck with a fixed number of copies of it, so your count plays no part.</p>
{% endif %}
"""

    def take(self, study: Study) -> Result:
        # The designer's last version may be at fault itself. So it is no yardstick, and excuses no card.
        game, versions = study.game, Versions(study.game, type(study.game)())
        since = Versions(game, study.earlier)
        left_out = set(stand_ins(game))
        cards = [own for own in versions.own_cards() if not left_out & set(own.cards)]
        batches = _batches(cards)
        judged, games = list[Judged](), 0
        for at, batch in enumerate(batches):
            found, played = _weigh(study, versions, batch, at, len(batches), len(cards))
            judged, games = judged + found, games + played
        flawed = {one.cards[0] for one in study.findings if one.severity != "info" and one.kind.per_card}
        for at, one in enumerate(judged):
            if one.verdict in ("fair", "unknown") and flawed & set(one.own.cards):
                judged[at] = replace(one, verdict="flawed")
        judged.sort(key=lambda one: (list(_VERDICTS).index(one.verdict), _status(since, one) == "unchanged"))
        faulty = [one for one in judged if one.verdict.startswith("too")]
        findings = [_fault(study, one) for one in faulty]
        findings += _doubts(study, [one for one in judged if one.verdict == "unknown"])
        return Result(
            findings,
            {"new_cards": [_plain(since, one) for one in judged]},
            {"yardstick_games": games},
            # To mend a flaw may leave the card too strong.
            retests=[(one.own.name, one.limits) for one in judged if one.limits and one.verdict in _AT_FAULT],
        )

    def retest(
        self, bot: Bot, retests: Sequence[Any], seeds: Array, rng: np.random.Generator, usual_steps: float
    ) -> Readings:
        """Against the limits that the audit found. A mend should leave a card well inside them."""
        versions, limits, readings = Versions(bot.game, type(bot.game)()), dict(retests), {}
        deals = np.concatenate([seeds + np.uint64(offset) for offset in range(3)])
        for batch in _batches([own for own in versions.own_cards() if own.name in limits]):
            if (deck := YardstickDeck.of(versions, batch)) is None:
                continue
            found = weigh(deck, TrialBot.general(deck.game).network(deck.game), deals, rng)
            for own in batch:
                upper, lower = (FairLimit(*parts) for parts in limits[own.name])
                if gap := deck.gap(own.name, upper.beside, found):
                    readings[_TOO_STRONG.excess(own.cards[0])] = gap.past(_AIM * upper.room)
                if gap := deck.gap(own.name, lower.beside, found):
                    short = [gap.past(_AIM * lower.room, -1), _shunning(own, found, _SHUNNED / _AIM)]
                    readings[_TOO_WEAK.excess(own.cards[0])] = greatest(filter(None, short))
        return readings


def _batches(cards: Sequence[OwnCard]) -> list[Sequence[OwnCard]]:
    count = math.ceil(len(cards) / _CARDS_A_DECK)
    return [cards[at::count] for at in range(count)]


def _weigh(
    study: Study, versions: Versions, batch: Sequence[OwnCard], at: int, decks: int, tests: int
) -> tuple[list[Judged], int]:
    """The cards of one deck, and the games that it took."""
    plan, trained = study.plan, study.games.bot
    if (deck := YardstickDeck.of(versions, batch)) is None:
        return [Judged(own, "unknown") for own in batch], 0
    # The trained bot has met the designer's counts, so it plays only cards that `general` cannot read.
    bot, own_bot = TrialBot.general(deck.game), TrialBot("own", trained.best_network, study.game)
    if not bot.reads(deck.game) and own_bot.fits(deck.game):
        bot = own_bot
    steps = plan.amount(YARDSTICK) * min(1, _DECKS_IN_FULL / decks)
    network = bot.network(deck.game)
    pilot = self_play(deck.game, bot_of(deck.game, network), _PILOT_STEPS, plan.chance("pilot"))
    length = max(float(pilot.lengths.mean()), _SHORTEST_GAME)
    rounds, judged, games = list[Readings](), list[Judged](), 0
    for number, share in enumerate(_ROUNDS):
        size = max(math.ceil(share * steps / length), _FEWEST_GAMES)
        parts = max(2, math.ceil(size / _GAMES_A_JOB))
        chances = [plan.chance(f"yardstick {at} {number} {part}") for part in range(parts)]
        start, end = ((at + step / len(_ROUNDS)) / decks for step in (number, number + 1))
        try:
            rounds += study.jobs.part(start, end).run(
                [partial(weigh, deck, network, new_deals(rng, size // parts), rng) for rng in chances]
            )
        except BrokenRule:
            return [Judged(own, "unknown") for own in batch], games
        games += size // parts * parts
        names = dict.fromkeys(name for one in rounds for name in one)
        joined = {name: pooled([one[name] for one in rounds if name in one]) for name in names}
        judged = [judge_card(deck, own, joined, tests * len(_ROUNDS)) for own in batch]
        spent = sum(_ROUNDS[: number + 1])
        if spent < 1:
            goes_on = any(one.is_near for one in judged)
        else:
            goes_on = any(one.more_games for one in judged) and (spent + 1) * decks <= _DECKS_IN_FULL
        if not goes_on:
            break
    played = study.games.self_play
    in_own_deck = by_card(study.game, played.draws.effects(played.log.points(0), -1))
    return [second_opinion(deck, one, in_own_deck, tests) for one in judged], games


def second_opinion(deck: YardstickDeck, judged: Judged, in_own_deck: Readings, tests: int) -> Judged:
    """The trained bot's games may show a card too strong that `general` misuses, or that does not stack."""
    if judged.verdict not in ("fair", "unknown") or judged.limits is None:
        return judged
    upper = judged.limits[0]
    gap = deck.gap(judged.own.name, upper.beside, in_own_deck)
    if gap and gap.above(upper.room, tests * len(_ROUNDS)):
        return Judged(judged.own, "too_strong", judged.limits, upper, gap, is_near=False)
    return judged


def judge_card(deck: YardstickDeck, own: OwnCard, readings: Readings, tests: int) -> Judged:
    limits = deck.limits(own, readings)
    gaps = [gap for limit in limits or () if (gap := deck.gap(own.name, limit.beside, readings))]
    if limits is None or len(gaps) < 2:
        return Judged(own, "unknown")
    (upper, lower), (over, under) = limits, gaps
    # How far it is past each limit, and how far from that limit the verdict must be right.
    sides = [
        ("too_strong", upper, over, over.past(upper.room), _SLACK * upper.room),
        ("too_weak", lower, under, under.past(lower.room, -1), max(-lower.room, _SLACK * upper.room)),
    ]
    is_near = any(abs(past.value) < 2 * past.error for *_, past, _ in sides)
    for verdict, limit, gap, past, _ in sides:
        if past.value > 0 and past.above(-_SLACK * abs(limit.room), tests):
            return Judged(own, verdict, limits, limit, gap, is_near)
    # No card is much worse than a blank, since its player can leave it in the hand. That they do is the sign.
    if (
        (shunning := _shunning(own, readings, _SHUNNED))
        and shunning.above(0, tests)
        and over.value < over.error
    ):
        uses = readings[f"use.{own.name}"], readings[f"model_use.{own.name}"]
        return Judged(own, "too_weak", limits, upper, over, is_near=False, uses=uses)
    for _, limit, gap, past, slack in sides:
        if past.value > 0 or past.bounds()[1] > slack or past.error > _ROUGHEST * upper.room:
            more = (3 * past.error / (abs(past.value) + _SLACK * abs(limit.room))) ** 2
            more = max(more, (past.error / (_ROUGHEST * upper.room)) ** 2, 2)
            return Judged(own, "unknown", limits, limit, gap, more_games=more)
    return Judged(own, "fair", limits, upper, over, is_near)


def _shunning(own: OwnCard, readings: Readings, share: float) -> Estimate | None:
    """By how much it is played less than that share of how often its model is."""
    use = readings.get(f"use.{own.name}")
    return use and readings[f"model_use.{own.name}"].times(share).minus(use)


def _beside(game: Game, limit: FairLimit) -> str:
    return _ROLES[limit.role].format(label_of(game, limit.beside))


def _line(game: Game, judged: Judged) -> str:
    label = label_of(game, judged.own.name)
    if judged.gap is None or judged.beside is None:
        return (
            f"{label} {_VERDICTS[judged.verdict]}: chance too seldom deals it, or any card to set beside it."
        )
    verdict = _VERDICTS[judged.verdict]
    if judged.uses:
        use, of_model = (f"{one.value:.0%}" for one in judged.uses)
        beside = _beside(game, judged.beside)
        return (
            f"{label} {verdict}: only {use} of players who can play it do, against {of_model} for {beside}."
        )
    worth = f"{judged.gap} points of win rate"
    if judged.verdict == "unknown":
        worth = "from {:+.1f} to {:+.1f} points of win rate".format(*(100 * x for x in judged.gap.bounds()))
    return f"{label} {verdict}: one copy is worth {worth} in place of {_beside(game, judged.beside)}."


def _status(since: Versions, judged: Judged) -> str:
    if not any(map(since.is_own, judged.own.cards)):
        return "unchanged"
    return "changed" if judged.own.cards[0] in since.changes else "new"


def _plain(since: Versions, judged: Judged) -> dict[str, Any]:
    game = since.game
    return {
        "card": judged.own.name,
        "cards": list(judged.own.cards),
        "label": label_of(game, judged.own.name),
        "status": _status(since, judged),
        "verdict": judged.verdict,
        "line": _line(game, judged),
        "beside": judged.beside and _beside(game, judged.beside),
        "worth": judged.gap and judged.gap.plain(),
        "limit": judged.beside.room if judged.beside and not judged.uses else None,
        "more_games": math.ceil(judged.more_games or 4) if judged.verdict == "unknown" else None,
    }


def _fault(study: Study, judged: Judged) -> Finding:
    game, gap, limit = study.game, judged.gap, judged.beside
    assert gap is not None
    assert limit is not None
    kind, line = _TOO_STRONG if judged.verdict == "too_strong" else _TOO_WEAK, _line(game, judged)
    worth = figure(f"One copy, in place of {_beside(game, limit)}", gap)
    if judged.uses:
        fair = "A fair card is played at least a third as often."
        figures = [figure("Players who can play it, and do", judged.uses[0])]
        figures += [figure(f"The same for {_beside(game, limit)}", judged.uses[1]), worth]
    else:
        fair = f"A fair card is worth {'at most' if kind.too_strong else 'at least'} {100 * limit.room:+.1f}."
        figures = [worth | {"threshold": limit.room}]
    games = (study.games.self_play.played_with(game, [card], kind.too_strong) for card in judged.own.cards)
    return Finding(
        kind,
        f"{line} {fair}",
        4 + abs(gap.value),
        judged.own.cards,
        figures,
        title=line,
        advice=kind.advice.replace("{cards}", label_of(game, judged.own.name)),
        **next(filter(None, games), {}),
    )


def _doubts(study: Study, unknown: Sequence[Judged]) -> Iterator[Finding]:
    if not unknown:
        return
    game = study.game
    names = listed([label_of(game, one.own.name) for one in unknown], 3)
    more = math.ceil(max(one.more_games or 4 for one in unknown))
    yield Finding(
        _UNMEASURED,
        f"The games were too few to say whether {names} {'are' if unknown[1:] else 'is'} fair.",
        4,
        [card for one in unknown for card in one.own.cards],
        details=[_line(game, one) for one in unknown],
        advice=f"A firm answer would take about {more} times as long.",
    )
