"""A build with its pool, its searches, and the decks that it can meet."""

from dataclasses import dataclass

from matclash_app.web.building import pools
from matclash_app.web.building.build_store import Build, BuildStore
from matclash_app.web.menu import Deck
from matclash_app.web.own_decks.deck_store import StoredDeck
from matclash_app.web.own_decks.decks import OwnDecks
from matclash_app.web.own_decks.jobs import Jobs
from matclash_app.web.table import Message
from matclash_env.errors import InputError


@dataclass(frozen=True)
class OpenBuild:
    """It lasts for one request."""

    build: Build
    pool: StoredDeck
    deck: Deck
    """The pool as it is played."""
    store: BuildStore
    decks: OwnDecks
    jobs: Jobs

    @property
    def limits(self) -> dict[str, int]:
        return {"size": self.build.size, "copies": self.build.copies}

    def require_legal(self, *, may_be_short: bool = False) -> None:
        game, build = self.deck.game, self.build
        if problem := pools.problem_of(
            game, build.counts, build.size, build.copies, may_be_short=may_be_short
        ):
            raise InputError(problem)

    def searches(self) -> dict[str, Message]:
        """The latest of each kind. A metagame may be anybody's, on the pool or on its upload."""
        build, upload = self.build, self.decks.store.find(self.pool.origin)
        found = self.jobs.listed(self.pool, build.browser, build.id) + [
            job
            for deck in filter(None, (self.pool, upload))
            for job in self.jobs.listed(deck, build.browser)
            if job["kind"] == "meta" and self.limits.items() <= job.items()
        ]
        # A finished one is of more use than a later one that is not.
        found.sort(key=lambda job: (job["state"] == "done", job["created"]))
        return {job["kind"]: job for job in found}

    def rivals(self) -> list[Message]:
        """The decks that the bot can play, each with a `key`, a `group`, a `name` and its `counts`."""
        game, starters = self.deck.game, pools.starters(self.deck.game)
        done = {kind: job for kind, job in self.searches().items() if job["state"] == "done"}
        rivals = [
            _rival(f"starter-{n}", "starter", f"Starter {n}" if starters[1:] else "Starter", counts)
            for n, counts in enumerate(starters, 1)
        ]
        meta = done.get("meta") or {"id": "known", "decks": pools.known_equilibrium(game, **self.limits)}
        rivals += [
            _rival(f"{meta['id']}-{n}", "meta", deck["name"], deck["counts"]) | {"share": deck["share"]}
            for n, deck in enumerate(meta["decks"], 1)
        ]
        if counter := done.get("counter"):
            rivals.append(_rival(counter["id"], "counter", "Nemesis", counter["deck"]))
        return rivals + [
            _rival(other.id, "own", other.name, other.counts)
            for other in self.store.siblings(self.build)
            if not pools.problem_of(game, other.counts, other.size, other.copies)
        ]

    def rival(self, key: str) -> Message:
        for rival in self.rivals():
            if rival["key"] == key:
                return rival
        raise InputError("that deck is no longer on offer for the bot; choose another")


def _rival(key: str, group: str, name: str, counts: pools.Counts) -> Message:
    return {"key": key, "group": group, "name": name, "counts": counts}
