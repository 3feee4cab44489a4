"""What a study found, in words: its findings, and the verdict that they come to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from matclash_audit.findings import SEVERITIES, Finding, Kind, figure, listed
from matclash_audit.metagame.combinations import Cards
from matclash_audit.metagame.equilibrium import SETTLED
from matclash_audit.metagame.faults import Dependence, Fault
from matclash_audit.metagame.study import Checked, Study
from matclash_env.core.state import Array
from matclash_env.render.words import counted, sentences

COMBINATION = Kind("combination", "warning", "Limit one of the cards, or weaken what they do together.")
NEEDED_CARD = Kind("needed_card", "warning", "Limit it or weaken it, or give other cards a part of its job.")
NO_GAME = Kind("no_game", "warning", "Limit {cards}, or give the other player a way to answer.")
UNWANTED_CARDS = Kind("unwanted_cards", "info", "Strengthen the weakest, or give each a job of its own.")
ONE_DECK = Kind("one_deck", "info", "For more variety, add cards that beat this deck and lose to others.")
UNSETTLED = Kind("unsettled", "info", "Run again with more --effort.", in_doubt=True)
PILOTS_DISAGREE = Kind(
    "pilots_disagree", "info", "Play these decks yourself, or run again with another --bot.", in_doubt=True
)
_HARMLESS = "Nothing needs doing now. Look again when you change these cards."
_ALIKE = 0.75
"""The share of their cards that decks have in common, from which they count as one."""
_STEPS_SHOWN = 3


@dataclass(frozen=True)
class Told:
    finding: Finding
    deck: Array | None = None
    """The one that shows it, against the `rival`."""
    rival: Array | None = None
    bit: int | None = None
    """The hollow way in which its replay must be won."""
    fault: Fault | None = None


class Teller:
    def __init__(self, study: Study, second_bot: str) -> None:
        self._study, self._second_bot = study, second_bot
        self._lab, self._field = study.metagame.lab, study.metagame.field

    def findings(self) -> list[Told]:
        """The worst first."""
        parts = self._combinations(), self._needs(), self._hollow_wins(), self._doubts(), self._variety()
        found = [self._with_its_mend(told) for part in parts for told in part]
        return sorted(found, key=lambda one: (SEVERITIES.index(one.finding.severity), -one.finding.weight))

    def _combinations(self) -> Iterator[Told]:
        for combination, checked in self._study.combinations:
            cards, rates = combination.cards, combination.rates
            title = f"{self._labels(cards)} win together."
            summary = (
                f"A random deck with {'all three' if cards[2:] else 'both'} wins {combination.together} "
                f"against one with none, and at most {combination.best_part} with fewer of them."
            )
            figures = [
                figure(f"A random deck with {self._labels(part)}", rates[part]) for part in reversed(rates)
            ]
            finding = Finding(COMBINATION, summary, 0, self._names(cards), figures, title=title)
            if checked is not None:
                yield self._dependence(finding, checked)
                continue
            limits = self._lab.limits
            [deck] = limits.at_random(
                1, self._lab.rng("example"), np.isin(np.arange(len(limits.most)), cards)
            )
            played = self._field.decks[(self._field.decks[:, list(cards)] > 0).all(axis=1)]
            remark = "" if len(played) else "The strongest decks do not use it."
            finding = replace(
                finding, summary=sentences(summary, remark), weight=combination.together.value - 0.5
            )
            [rival] = limits.at_random(1, self._lab.rng("rival"), -1.0 * (deck > 0))
            yield Told(_harmless(finding), played[0] if len(played) else deck, rival)

    def _needs(self) -> Iterator[Told]:
        for need, checked in self._study.needs:
            if checked is not None and need.rate.bounds()[1] < 0.5:
                verb = "needs" if checked.fault.is_serious else "wants"
                title = f"Every strong deck {verb} {self._labels(need.cards)}."
                yield self._dependence(
                    Finding(NEEDED_CARD, "", 0, self._names(need.cards), title=title), checked
                )

    def _dependence(self, finding: Finding, checked: Checked) -> Told:
        fault = checked.fault
        assert isinstance(fault, Dependence)
        without = fault.without
        lacking = self._labels(without.cards)
        more = f"The best deck without {lacking} wins {without.rate} against the equilibrium."
        finding = self._judged(replace(finding, summary=sentences(finding.summary, more)), checked)
        return Told(finding, fault.deck, without.deck, fault=fault)

    def _hollow_wins(self) -> Iterator[Told]:
        for hollow, checked in self._study.hollow_wins:
            whose = "A deck of the equilibrium" if hollow.is_played else "A deck that is built for it"
            title = f"{whose} wins {hollow.rate.value:.0%} of its games {hollow.way}."
            summary = (
                f"That is against the equilibrium, where it wins {hollow.wins} in all. "
                f"It leans on {self._labels(hollow.guilty)}."
            )
            finding = Finding(NO_GAME, summary, 0, self._names(hollow.guilty), title=title)
            yield Told(
                self._judged(finding, checked), hollow.deck, self._field.leader, hollow.bit, checked.fault
            )

    def _judged(self, finding: Finding, checked: Checked) -> Finding:
        fault, second = checked.fault, checked.second
        figures = [figure(fault.what, fault.harm) | {"threshold": fault.threshold}, *finding.figures]
        if second is None:
            return _harmless(replace(finding, figures=figures, weight=fault.weight))
        figures.insert(1, figure(f"The same, with {self._second_bot} as the pilot", second))
        low, high = second.bounds()
        opinion = "confirms" if low > fault.neutral else "contradicts" if high < fault.threshold else None
        remark = f"The second pilot {opinion} it." if opinion else "The second pilot leaves it open."
        return replace(
            finding, summary=sentences(finding.summary, remark), figures=figures, weight=fault.weight
        )

    def _with_its_mend(self, told: Told) -> Told:
        if self._study.mended is None or told.fault is not self._study.mended[0]:
            return told
        mend = self._study.mended[1]
        doubt = "did not settle" if mend.harm is None else "did not prove it enough"
        proof = "in a new search, that ended it" if mend.is_proved else f"but a new search {doubt}"
        words = limits_in_words({self._lab.label(card): limit for card, limit in mend.limits.items()})
        advice = f"{words}{':' if mend.is_proved else ','} {proof}."
        return replace(told, finding=replace(told.finding, advice=advice))

    def _doubts(self) -> Iterator[Told]:
        challenge, deck = self._study.challenge, self._study.metagame.challenger.deck
        what, by_second = (
            "The last search's deck against the equilibrium",
            f"with {self._second_bot} as the pilot",
        )
        if challenge.first.value > SETTLED:
            title = (
                f"The search has not settled: its last deck wins {challenge.first} against the equilibrium."
            )
            figures = [figure(what, challenge.first) | {"threshold": SETTLED}]
            yield Told(Finding(UNSETTLED, "", 1, figures=figures, title=title), deck, self._field.leader)
        elif challenge.second.bounds()[0] > SETTLED:
            title = f"Another deck wins {challenge.second} against the equilibrium, {by_second}."
            figures = [figure(what, challenge.first), figure(f"The same, {by_second}", challenge.second)]
            yield Told(
                Finding(PILOTS_DISAGREE, "", 1, figures=figures, title=title), deck, self._field.leader
            )
        first, second = self._study.against_random
        if first.bounds()[0] > 0.5 and second.value < 0.5 and second.bounds()[1] < first.bounds()[0]:
            title = f"The equilibrium wins only {second} against random decks, {by_second}."
            figures = [figure("Against random decks", first), figure(f"The same, {by_second}", second)]
            yield Told(Finding(PILOTS_DISAGREE, "", 1, figures=figures, title=title))

    def _variety(self) -> Iterator[Told]:
        decks, size = self._field.decks, self._lab.limits.size
        if (shared := int(decks.min(axis=0).sum())) >= _ALIKE * size:
            title = "One deck rules" + (", with variations." if len(decks) > 1 else ".")
            summary = f"The equilibrium's {len(decks)} decks share {shared} of their {size} cards."
            own = self._study.against_own_list
            more = f"It wins {own.first} against the config's own list." if own else ""
            yield Told(Finding(ONE_DECK, sentences(summary if len(decks) > 1 else "", more), title=title))
        if cards := unwanted_cards(self._study):
            title = f"No strong deck plays {self._labels(cards, 3)}."
            summary = f"That is {len(cards)} of {np.count_nonzero(self._lab.limits.most)} kinds of card."
            yield Told(Finding(UNWANTED_CARDS, summary, -1, self._names(cards), title=title))

    def _names(self, cards: Cards) -> list[str]:
        return [self._lab.pool.names[card] for card in cards]

    def _labels(self, cards: Cards, most: int = 8) -> str:
        return listed([self._lab.label(card) for card in cards], most)


def unwanted_cards(study: Study) -> Cards:
    """Those that are allowed, and in neither the equilibrium nor its best response. The weakest first."""
    metagame = study.metagame
    is_held = metagame.field.decks.any(axis=0) | (metagame.challenger.deck > 0)
    cards = np.flatnonzero((metagame.lab.limits.most > 0) & ~is_held).tolist()
    return tuple(sorted(cards, key=lambda card: study.worths[card]))


def limits_in_words(limits: Mapping[str, int]) -> str:
    text = listed([f"allow at most {n} of {card}" if n else f"ban {card}" for card, n in limits.items()])
    return text[0].upper() + text[1:]


def verdict(findings: Sequence[Finding], plain: Sequence[Mapping[str, Any]], leader: str) -> dict[str, Any]:
    """`plain` has the same findings, as the JSON has them."""
    serious = [one for one in plain if one["severity"] != "info"]
    doubts = [one for finding, one in zip(findings, plain, strict=True) if finding.kind.in_doubt]
    if serious:
        more = f"{counted(len(serious) - 1, 'more problem')} to look at." if serious[1:] else ""
        level, headline = "warning", sentences("Needs work.", serious[0]["title"], more)
    elif doubts:
        level, headline = "unknown", f"No verdict yet. {doubts[0]['title']}"
    else:
        level, headline = "clear", f"No deck was found that breaks the game. The most played is {leader}."
    steps = [f"{one['title']} {one['advice']}" for one in [*serious[:_STEPS_SHOWN], *doubts]]
    return {"level": level, "headline": headline, "next": steps}


def _harmless(finding: Finding) -> Finding:
    return replace(finding, kind=replace(finding.kind, severity="info"), advice=_HARMLESS)
