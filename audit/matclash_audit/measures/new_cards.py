"""A line for each new or changed card: too strong, fair or too weak, by how much, and beside which card."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any

import numpy as np

from matclash_agents.bots.bot import Bot
from matclash_audit.budget import Amount
from matclash_audit.estimates import Readings, greatest, pooled
from matclash_audit.findings import Finding, Kind, figure, label_of, listed
from matclash_audit.judging import Judged, judge_card
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.play.playing import bot_of, new_deals, self_play
from matclash_audit.trials import TrialBot
from matclash_audit.variants import stand_ins
from matclash_audit.versions import OwnCard, Versions
from matclash_audit.weighing import weigh
from matclash_audit.yardstick import FairLimit, Way, YardstickDeck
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
    "flawed": "has a flaw other than its strength",
    "too_weak": "is too weak",
    "unknown": "could not be judged",
    "fair": "is fair",
}
_AT_FAULT = ("too_strong", "flawed", "too_weak")
_ROLES = {
    "model": "{}",
    "earlier": "the standard one",
    "middling": "a middling card ({})",
    "weakest": "the weakest other card ({})",
}


_SUBJECTS = {
    Way.DRAWN: "its edge",
    Way.OPENING: "in an opening hand, its edge",
    Way.FORCED: "when it is always played (only {} of its holders choose to), its edge",
}


class NewCards(Measure):
    doing, time = "weighing the new cards", 4
    blank = MappingProxyType({"new_cards": []})
    spending = """{% if budget.yardstick_games %}The new and changed cards were weighed in
{{ budget.yardstick_games|thousands }} games.{% endif %}"""
    opening = """
{% if audit.new_cards %}
<h2 id="new-cards">Your new and changed cards</h2>
<div class="panel scroll"><table>
<tr><th>Card</th><th class="n">Its edge</th><th class="n">95% interval</th>
<th class="after">Over</th><th class="n">Limit</th></tr>
{% for one in audit.new_cards %}
<tr><td><b>{{ one.label }}</b> <span class="soft">{{ one.status }}</span>
<span class="badge {{ one.verdict }}">{{ one.verdict|replace("_", " ") }}</span></td>
{{ cells(one.worth) }}<td>{{ one.beside or "" }}
<span class="soft">{{ {"opening": "in an opening hand", "forced": "when always played"}.get(one.way, "") }}
</span></td>
<td class="n soft">{{ one.limit|figure("points") if one.limit }}</td></tr>
{% endfor %}
</table></div>
{{ edge() }}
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
            retests=[
                (one.own.name, one.to_watch) for one in judged if one.limits and one.verdict in _AT_FAULT
            ],
        )

    def retest(
        self, bot: Bot, retests: Sequence[Any], seeds: Array, rng: np.random.Generator, usual_steps: float
    ) -> Readings:
        """Against the limits that the audit found."""
        versions, limits, readings = Versions(bot.game, type(bot.game)()), dict(retests), Readings()
        deals = np.concatenate([seeds + np.uint64(offset) for offset in range(3)])
        for batch in _batches([own for own in versions.own_cards() if own.name in limits]):
            if (deck := YardstickDeck.of(versions, batch)) is None:
                continue
            found = weigh(deck, TrialBot.general(deck.game).network(deck.game), deals, rng)
            for own in batch:
                for limit in itertools.starmap(FairLimit, limits[own.name]):
                    if edge := deck.edge(own.name, limit, found):
                        name = (_TOO_STRONG if limit.side > 0 else _TOO_WEAK).excess(own.cards[0])
                        past = edge.past(limit.room, limit.side)
                        readings[name] = greatest([past, readings.get(name, past)])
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
    return judged, games


def _beside(game: Game, limit: FairLimit) -> str:
    return _ROLES[limit.role].format(label_of(game, limit.beside))


def _line(game: Game, judged: Judged) -> str:
    start = f"{label_of(game, judged.own.name)} {_VERDICTS[judged.verdict]}"
    if judged.edge is None or judged.beside is None:
        return f"{start}: chance too seldom deals it, or any card to set beside it."
    edge = str(judged.edge)
    if judged.verdict == "unknown":
        edge = "from {:+.1f} to {:+.1f}".format(*(100 * bound for bound in judged.edge.bounds()))
    subject = _SUBJECTS[Way(judged.beside.way)].format(judged.use and f"{judged.use.value:.0%}")
    return f"{start}: {subject} over {_beside(game, judged.beside)} is {edge} points of win rate."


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
        "worth": judged.edge and judged.edge.plain(),
        "limit": judged.beside and judged.beside.room,
        "way": judged.beside and judged.beside.way,
        "more_games": math.ceil(judged.more_games or 4) if judged.verdict == "unknown" else None,
    }


def _fault(study: Study, judged: Judged) -> Finding:
    game, edge, limit = study.game, judged.edge, judged.beside
    assert edge is not None
    assert limit is not None
    kind, line = _TOO_STRONG if judged.verdict == "too_strong" else _TOO_WEAK, _line(game, judged)
    fair = f"A fair card's is {'at most' if kind.too_strong else 'at least'} {100 * limit.room:+.1f}."
    figures = [figure(f"Its edge over {_beside(game, limit)}", edge) | {"threshold": limit.room}]
    if judged.use and limit.way == Way.FORCED:
        figures.append(figure("Players who can play it, and do", judged.use))
    games = (study.games.self_play.played_with(game, [card], kind.too_strong) for card in judged.own.cards)
    return Finding(
        kind,
        f"{line} {fair}",
        4 + abs(edge.value),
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
