"""A study as the JSON has it, with the decks and the replays that it points to."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from matclash_audit.building.files import deck_bytes
from matclash_audit.estimates import mean
from matclash_audit.findings import Finding
from matclash_audit.metagame.equilibrium import Metagame
from matclash_audit.metagame.findings import ONE_DECK, Teller, Told, limits_in_words, unwanted_cards, verdict
from matclash_audit.metagame.folder import MetaFolder
from matclash_audit.metagame.naming import deck_names, key_cards, ranked
from matclash_audit.metagame.showing import show
from matclash_audit.metagame.study import Opinions, Study, own_list_of
from matclash_audit.report.folder import Narration, write_witness
from matclash_env.core.state import Array
from matclash_env.files.writing import write_whole
from matclash_env.render.words import sentences

_Plain = dict[str, Any]


class Writer:
    def __init__(self, study: Study, second_bot: str, folder: MetaFolder) -> None:
        self._study, self._folder, self._second_bot = study, folder, second_bot
        self._lab, self._pool = study.metagame.lab, study.metagame.lab.pool
        together = [card for one, checked in study.combinations if checked for card in one.cards]
        needed = [need.cards[0] for need, checked in study.needs if checked]
        self._ranking = ranked([*together, *needed], study.worths)
        self._deck_files = 0
        self.narrations: dict[str, Narration] = {}

    def document(self) -> _Plain:
        study, metagame = self._study, self._study.metagame
        decks, keys = metagame.field.decks, key_cards(metagame.field.decks, self._ranking)
        equilibrium = self._equilibrium(metagame)
        names, own_list = equilibrium["names"], own_list_of(self._lab)
        rivals = [*decks[1:], decks[0] if len(decks) > 1 or own_list is None else own_list]
        replays = [
            self._replay(
                Told(Finding(ONE_DECK, "", title=f"A win of {name}, as player 0."), deck, rival), name, cards
            )
            for name, deck, rival, cards in zip(names, decks, rivals, keys, strict=True)
        ]
        paths = [self._deck_file(deck, name) for deck, name in zip(decks, names, strict=True)]
        equilibrium["best_response"]["path"] = self._deck_file(metagame.challenger.deck, "best response")
        told = Teller(study, self._second_bot).findings()
        findings = [self._finding(one) for one in told]
        return {
            "verdict": verdict([one.finding for one in told], findings, names[0]),
            **equilibrium,
            "paths": paths,
            "replays": replays,
            "findings": findings,
            "mend": self._mend(told),
            "needed": [
                {"card": self._pool.names[need.cards[0]], "deck": self._pool.counts(need.deck)}
                | {"without": need.rate.plain(), "searched": need.is_searched}
                for need, _ in study.needs
            ],
            "unwanted": self._names(unwanted_cards(study)),
            "worths": {name: float(study.worths[place]) for name, place in self._pool.places.items()},
            "checks": {
                "against_random_decks": _opinions(study.against_random),
                "against_own_list": study.against_own_list and _opinions(study.against_own_list),
                "best_response": _opinions(study.challenge),
            },
        }

    def _equilibrium(self, metagame: Metagame) -> _Plain:
        population, field = metagame.population, metagame.field
        keys, even = (
            key_cards(field.decks, self._ranking),
            {"win_rate": 0.5, "interval": [0.5, 0.5], "games": 0},
        )
        matrix = [
            [
                even if row == column else _record(population.points(row, column))
                for column in population.playing
            ]
            for row in population.playing
        ]
        return {
            "decks": [self._pool.counts(deck) for deck in field.decks],
            "names": deck_names(keys, self._lab.label),
            "key_cards": [self._names(cards) for cards in keys],
            "shares": field.shares.tolist(),
            **{
                key: [[cell[part] for cell in row] for row in matrix]
                for key, part in {"win_rates": "win_rate", "intervals": "interval", "games": "games"}.items()
            },
            "best_response": {
                "deck": self._pool.counts(metagame.challenger.deck),
                **_record(metagame.challenge),
            },
        }

    def _finding(self, told: Told) -> _Plain:
        finding = replace(told.finding, summary=sentences(told.finding.title, told.finding.summary))
        plain = finding.plain(self._pool.game) | {"deck": None, "path": None}
        if told.deck is None:
            return plain
        places = [self._pool.places[card] for card in finding.cards]
        plain |= {"deck": self._pool.counts(told.deck), "path": self._deck_file(told.deck, finding.kind.name)}
        if path := self._replay(told, finding.kind.name, places):
            plain |= {"replay": path, "move": self.narrations[path].moment, "seat": 0}
        return plain

    def _mend(self, told: Sequence[Told]) -> _Plain | None:
        if self._study.mended is None:
            return None
        fault, mend = self._study.mended
        return {
            "finding": [one.fault is fault for one in told].index(True),
            "limits": {self._pool.names[card]: limit for card, limit in mend.limits.items()},
            "summary": limits_in_words({self._lab.label(card): n for card, n in mend.limits.items()}) + ".",
            "proved": mend.is_proved,
            "what": fault.what,
            "threshold": fault.threshold,
            "before": fault.harm.plain(),
            "after": mend.harm and mend.harm.plain(),
            **self._equilibrium(mend.metagame),
            "config": None,
        }

    def _replay(self, told: Told, name: str, cards: Sequence[int]) -> str | None:
        assert told.deck is not None
        assert told.rival is not None
        if (shown := show(self._lab, told.deck, told.rival, cards, told.bit)) is None:
            return None
        path = self._folder.replays / _file_name(len(self.narrations) + 1, name)
        finding = replace(told.finding, witness=shown.witness, moment=shown.moment, seat=0)
        self.narrations[str(path)] = write_witness(self._folder.added(path), shown.table, finding)
        return str(path)

    def _deck_file(self, deck: Array, name: str) -> str:
        self._deck_files += 1
        path = self._folder.decks / _file_name(self._deck_files, name)
        write_whole(self._folder.added(path), deck_bytes(self._pool.game, self._pool.counts(deck), path.name))
        return str(path)

    def _names(self, cards: Sequence[int]) -> list[str]:
        return [self._pool.names[card] for card in cards]


def _record(points: Array) -> _Plain:
    rate = mean(points)
    return {"win_rate": rate.value, "interval": list(rate.bounds()), "games": rate.games}


def _opinions(opinions: Opinions) -> _Plain:
    return {pilot: estimate.plain() for pilot, estimate in opinions._asdict().items()}


def _file_name(number: int, name: str) -> str:
    return "-".join([str(number), *re.findall("[a-z0-9]+", name.lower())]) + ".yaml"
