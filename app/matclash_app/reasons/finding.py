"""Choosing a reason on some playouts, and checking it on others.

Of the events that follow one move more often than the other, the reason is the one that best tells on which
redeals the choice decides the game.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from matclash_agents.bots.playouts import LINE_LENGTH, Analyst, Horizon
from matclash_app.reasons.gains import EVER, NO_CARD
from matclash_app.reasons.reason import Event, Example, Reason, how_often
from matclash_app.reasons.traces import BEST, TEMPTING, Traces
from matclash_env.aec import GameEnv
from matclash_env.core.state import Array

REDEALS = 200
_LEAST_GAP, _STANDARD_ERRORS = 0.08, 3
_LEAST_ODDS_RATIO = 2.5
_LEAST_EXPLAINED = 0.5
"""The share of the best move's lead that must go with the event."""
_ALL_BUT_A_FEW, _NEARLY_ALL, _MOST = 0.97, 0.9, 0.7
_MOST_AMOUNTS, _MOST_STOPPERS, _FINALISTS = 8, 3, 6
_NEARNESS = {4: 0.75, 8: 0.6, EVER: 0.6}
"""By turns: a player learns less from what happens later."""
_FOR_A_DETAIL, _FOR_A_WASTE = 1.15, 1.2
_SLACK = 0.05
_A_WHILE = 2
"""In turns."""


class Told(NamedTuple):
    reason: Reason
    example: Example


def trace(analyst: Analyst, env: GameEnv, best: str, tempting: str, rng: np.random.Generator) -> Traces:
    return Traces(
        env.get_state(), analyst.play_out(env, [best, tempting], REDEALS, rng, Horizon(LINE_LENGTH))
    )


def find_reason(
    analyst: Analyst, env: GameEnv, best: str, tempting: str, rng: np.random.Generator
) -> Told | None:
    """None where nothing that can be put in words accounts for the difference."""
    first = trace(analyst, env, best, tempting, rng)
    if not (reasons := candidates(first)):
        return None
    return confirmed(reasons, trace(analyst, env, best, tempting, rng))


def confirmed(reasons: list[Reason], fresh: Traces) -> Told | None:
    """The first that holds on playouts that had no say in choosing it, with its shares over both sets."""
    for reason in reasons:
        if _differs(reason, fresh) and (example := _example(reason, fresh)):
            shares = (fresh.hits(reason.event).mean(axis=1) + np.array([reason.best, reason.tempting])) / 2
            return Told(_with_shares(reason, shares), example)
    return None


def holds(reason: Reason, fresh: Traces) -> bool:
    """Whether new playouts show all that its sentence says, as far as a sample can."""
    told, hits = np.array([reason.best, reason.tempting]), fresh.hits(reason.event)
    shares = hits.mean(axis=1)
    middle = (told + shares) / 2
    noise = np.sqrt(middle * (1 - middle) * 1.5 / hits.shape[1])
    if (abs(shares - told) > _STANDARD_ERRORS * noise + 0.01).any():
        return False
    return _details_hold(reason, fresh, _SLACK) and (
        reason.either_way or _favours(reason.event, hits).mean() > 0
    )


def candidates(traces: Traces) -> list[Reason]:
    """The most telling first."""
    if traces.leads.mean() <= 0:
        return []
    contrasts, wastes = [], []
    for event in _events(traces):
        hits = traces.hits(event)
        reason = _with_shares(Reason(event=event, best=0, tempting=0), hits.mean(axis=1))
        if _differs(reason, traces):
            contrasts.append((_merit(event, traces), reason))
        elif event.turns < _A_WHILE and hits.mean(axis=1).min() >= _NEARLY_ALL:
            wastes.append(reason)
    contrasts.sort(key=lambda each: -each[0])
    ranked = [_detailed(*each, traces) for each in contrasts[:_FINALISTS] if each[0] > 0]
    if wastes and (waste := _waste(wastes, traces)):
        # Like any sure event, it says nothing of single redeals.
        ranked.append((_FOR_A_WASTE * _cosine(np.ones(len(traces.leads)), traces.leads), waste))
    return [reason for _, reason in sorted(ranked, key=lambda each: -each[0])]


def _events(traces: Traces) -> Iterator[Event]:
    gains = traces.gains
    for turns in filter(traces.covers, (*gains.spans, EVER)):
        for name, gain in gains.by_name.items():
            for side in ("you", "they") if turns <= gain.longest else ():
                event = Event(side=side, gain=name, turns=turns, amount=gain.least)
                totals = traces.changes(event).sum(axis=0)
                if not len(reached := totals[totals >= gain.least]):
                    continue
                yield event
                quantiles = np.quantile(reached, np.linspace(0, 1, _MOST_AMOUNTS), method="lower")
                for amount in np.unique(quantiles)[1:].tolist() if gain.counting else ():
                    yield event.model_copy(update={"amount": amount})


def _with_shares(reason: Reason, shares: Array) -> Reason:
    return reason.model_copy(update=dict(zip(("best", "tempting"), shares.round(3).tolist(), strict=True)))


def _favours(event: Event, hits: Array) -> Array:
    """By redeal: 1 where the event speaks for the best move, and -1 where for the tempting one."""
    more = hits[BEST].astype(float) - hits[TEMPTING]
    return np.asarray(more if event.side == "you" else -more)


def _differs(reason: Reason, traces: Traces) -> bool:
    """Whether the playouts show the reason's difference clearly, or its lack of one."""
    hits = traces.hits(reason.event)
    favours, (low, high) = _favours(reason.event, hits), np.sort(hits.mean(axis=1))
    if not (traces.covers(reason.event.turns) and _details_hold(reason, traces)):
        return False
    if reason.either_way:
        return bool(low >= _NEARLY_ALL and high - low <= _SLACK)
    return bool(
        favours.mean() >= max(_LEAST_GAP, _STANDARD_ERRORS * favours.std() / len(favours) ** 0.5)
        and high * (1 - low) >= _LEAST_ODDS_RATIO * low * (1 - high)
        and how_often(low) != how_often(high)
    )


def _details_hold(reason: Reason, traces: Traces, slack: float = 0) -> bool:
    hits = traces.hits(reason.event)
    if reason.unless:
        answered = np.isin(_replies(reason.event, traces), [*map(traces.number_of, reason.unless)])
        failed = ~hits[BEST]
        if (answered & failed).sum() < (_NEARLY_ALL - 2 * slack) * (answered | failed).sum():
            return False
    if reason.kept and not reason.either_way:
        speaking = _favours(reason.event, hits) > 0
        return bool((_is_put_to_use(reason, traces) & speaking).sum() >= (_MOST - 2 * slack) * speaking.sum())
    return True


def _replies(event: Event, traces: Traces) -> Array:
    """By redeal: the first card that the opponent plays after the best move, in the event's time."""
    cards = np.where(traces.within(event.turns) & ~traces.is_mine, traces.spent, NO_CARD)[:, BEST]
    return np.asarray(cards[(cards != NO_CARD).argmax(axis=0), np.arange(cards.shape[1])])


def _plays_of_the_kept(reason: Reason, traces: Traces) -> Array:
    """The later steps, in the event's time, at which the seat plays that card."""
    is_its = traces.spent == traces.number_of(reason.kept)
    plays: Array = is_its & traces.is_mine & traces.within(reason.event.turns)
    if reason.against:
        plays &= traces.causes("they") == traces.number_of(reason.against)
    plays[0] = False
    return plays


def _is_put_to_use(reason: Reason, traces: Traces) -> Array:
    """By redeal: whether the kept card is played as the reason says."""
    plays = _plays_of_the_kept(reason, traces).sum(axis=0)
    used: Array = plays[BEST] > plays[TEMPTING]
    if reason.against:
        used &= traces.hits(reason.event.model_copy(update={"card": reason.against}))[TEMPTING]
    return used


def _cosine(first: Array, second: Array) -> float:
    return float(first @ second / np.sqrt((first @ first) * (second @ second)))


def _merit(event: Event, traces: Traces) -> float:
    favours, leads = _favours(event, traces.hits(event)), traces.leads
    worth = favours @ leads / (favours @ favours)
    explained = float(worth * favours.mean() / leads.mean())
    if explained < _LEAST_EXPLAINED:
        return 0
    interest = traces.gains.by_name[event.gain].interest * _NEARNESS.get(event.turns, 1)
    return float(_cosine(favours, leads) * min(explained, 1) ** 0.5 * interest)


def _detailed(merit: float, reason: Reason, traces: Traces) -> tuple[float, Reason]:
    """With the cards that the playouts show to be at work."""
    event = _sharpened(reason.event, traces)
    reason = _with_shares(reason.model_copy(update={"event": event}), traces.hits(event).mean(axis=1))
    for detail in _details(event, traces):
        if _details_hold(richer := reason.model_copy(update=detail), traces):
            return merit * _FOR_A_DETAIL, richer
    return merit * (_FOR_A_DETAIL if event.card else 1), reason


def _details(event: Event, traces: Traces) -> Iterator[dict[str, object]]:
    """What a reason might add, the most telling first."""
    if kept := _kept(traces):
        if event.side == "they" and (cause := _usual_cause(event, traces)):
            yield {"kept": kept, "against": cause}
        yield {"kept": kept}
    failed = ~traces.hits(event)[BEST]
    if event.side == "you" and event.turns <= _A_WHILE and failed.mean() >= _LEAST_GAP:
        replies = _replies(event, traces)
        played = {name: replies == card for card, name in enumerate(traces.game.card_names)}
        often = {name: on for name, on in played.items() if on.sum() > _SLACK * failed.sum()}
        stoppers = [name for name, on in often.items() if failed[on].mean() >= 1 - _SLACK]
        if 0 < len(stoppers) <= _MOST_STOPPERS:
            yield {"unless": tuple(sorted(stoppers, key=lambda name: -played[name].sum()))}


def _usual_cause(event: Event, traces: Traces) -> str | None:
    """The card by which the event mostly comes about, unless that is one of the two moves."""
    if not traces.gains.by_name[event.gain].by_a_card:
        return None
    causes = traces.causes(event.side)[(traces.changes(event) > 0) & traces.hits(event)]
    card = int(np.bincount(causes + 1).argmax()) - 1
    is_the_moves = event.side == "you" and card in traces.spent[0, :, 0]
    return None if card == NO_CARD or is_the_moves else traces.game.card_names[card]


def _sharpened(event: Event, traces: Traces) -> Event:
    """With its card and its amount, where nearly all that it covers has the same."""
    hits, details = traces.hits(event), list[dict[str, object]]()
    if card := _usual_cause(event, traces):
        details.append({"card": card})
    if traces.gains.by_name[event.gain].counting:
        usual = int(np.bincount(traces.changes(event).sum(axis=0)[hits]).argmax())
        details += [{"amount": amount, "exactly": True} for amount in {usual, event.amount} - {1}]
    for detail in details:
        sharper = event.model_copy(update=detail)
        # It may not turn "seldom" into "never", since the wider event would still happen.
        found = traces.hits(sharper)
        if (found <= hits).all() and (found.sum(axis=1) >= _ALL_BUT_A_FEW * hits.sum(axis=1)).all():
            event = sharper
    return event


def _kept(traces: Traces) -> str | None:
    by_best, by_tempting = traces.spent[0, :, 0].tolist()
    return None if by_tempting in (by_best, NO_CARD) else traces.game.card_names[by_tempting]


def _waste(sure: list[Reason], traces: Traces) -> Reason | None:
    """A card is wasted only if the two moves gain the same of all that counts, for a while."""
    gains = traces.gains.by_name
    aims = [name for name, gain in gains.items() if gain.interest == 1]
    events = (Event(side=side, gain=name, turns=_A_WHILE) for name in aims for side in ("you", "they"))
    totals = np.array([traces.changes(event).sum(axis=0) for event in events])
    if not (kept := _kept(traces)) or (totals[:, BEST] == totals[:, TEMPTING]).all(axis=0).mean() < _MOST:
        return None

    def plainness(event: Event) -> tuple[float, ...]:
        return -event.turns, gains[event.gain].interest, gains[event.gain].by_a_card, event.amount

    event = _sharpened(max((reason.event for reason in sure), key=plainness), traces)
    waste = Reason(event=event, best=0, tempting=0, kept=kept, either_way=True)
    return _with_shares(waste, traces.hits(event).mean(axis=1))


def _example(reason: Reason, traces: Traces) -> Example | None:
    """The shortest pair of lines that shows all of the reason, on a redeal where the choice matters."""
    event = reason.event
    hits, changes = traces.hits(event), traces.changes(event)
    steps = np.arange(1, len(changes) + 1)[:, np.newaxis, np.newaxis]
    # Where the event does not happen, its whole time has to be seen.
    lengths = (steps * np.where(hits, changes != 0, traces.within(event.turns))).max(axis=0)
    shows = hits.all(axis=0) if reason.either_way else _favours(event, hits) > 0
    if reason.kept and not reason.either_way:
        plays = _plays_of_the_kept(reason, traces)[:, BEST]
        shows &= _is_put_to_use(reason, traces)
        lengths[BEST] = np.maximum(lengths[BEST], plays.argmax(axis=0) + 1)
    shows &= traces.seen_through(event.turns).all(axis=0)
    if not shows.any():
        return None
    redeal = int(np.lexsort((lengths.sum(axis=0), traces.leads <= 0, ~shows))[0])
    best, tempting = (
        tuple(traces.game.action_names[action] for action in traces.actions[:length, move, redeal])
        for move, length in enumerate(lengths[:, redeal])
    )
    return Example(seed=int(traces.playouts.seeds[redeal]), best=best, tempting=tempting)
