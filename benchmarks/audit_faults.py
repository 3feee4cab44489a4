"""How many planted faults a quick audit finds, and whether its warnings on our own decks vary with the seed.

python benchmarks/audit_faults.py plants [NAME ...]
python benchmarks/audit_faults.py seeds [GAME ...] --seeds 10
"""

import argparse
import tempfile
import time
from collections import Counter
from typing import Any, NamedTuple

import yaml

import matclash_env
from matclash_audit import audit, auditing
from matclash_audit.checks.invariants import INSPECTED
from matclash_audit.checks.leaks import REDEALT
from matclash_audit.play.shared import EXPLORER_TRAINING, EXPLORING
from tables import row, table

Json = dict[str, Any]
LIGHT = {EXPLORER_TRAINING: 20_000, EXPLORING: 30_000, INSPECTED: 600, REDEALT: 60}


class Plant(NamedTuple):
    game: str
    config: str
    kinds: str
    """Of the findings that count as finding it."""
    culprits: str
    """The cards or settings that such a finding must name, all of them."""


PLANTS = {
    "combo": Plant(
        "folkstyle",
        "cards: {feint: {count: 2, points: 1}, "
        "trip: {count: 2, timing: follow_up, follows: [feint], points: 9}}",
        "broken_pair",
        "feint trip",
    ),
    "worse card": Plant(
        "folkstyle",
        "cards: {granby: {like: reversal, count: 2, ability: 'on play: discard 1'}}",
        "dominated_card",
        "granby reversal",
    ),
    "skipped answer": Plant(
        "folkstyle", "rules: {skip_threats: true, draws: 3}", "unanswerable_line", "rules.skip_threats"
    ),
    "first strike": Plant("folkstyle", "deck: {feet_to_back: 8}", "unfair_start", "feet_to_back"),
    "strong in every bout": Plant(
        "folkstyle_dual", "deck: {mat_beast: 2}", "overpowered_card decisive_card", "mat_beast"
    ),
    "strong at every draw": Plant(
        "scuffle",
        "cards: {home_crowd: {like: conduct, count: 4, ability: 'on play: score 4'}}",
        "overpowered_card too_strong_card",
        "home_crowd",
    ),
    "short periods": Plant(
        "scuffle", "rules: {period_turns: 1}", "many_draws unfair_start", "rules.period_turns"
    ),
    "unequal fighters": Plant(
        "grapple", "fighters: [{skill: expert}, {skill: mid}]", "unfair_seat", "fighters"
    ),
    "giant": Plant(
        "scraplords",
        "cards: {giant: {like: crane_queen, count: 2, attack: 6, defense: 9}}",
        "overpowered_card too_strong_card",
        "giant",
    ),
    "two perks": Plant(
        "scraplords",
        """cards:
          totem: {type: perk, count: 2, ability: 'in the Back-Lot, if behind: friends get free steps +1'}
          banner: {type: perk, count: 2, ability:
            'in the Back-Lot, if totem is on your side: friends get attack +3, friends get defense +3'}""",
        "broken_pair",
        "totem banner",
    ),
}


def audited(game: str, config: Json | None, seed: int, workers: int | None) -> tuple[Json, str]:
    """The result, and the seconds that it took: by the clock, and of this process's CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        result = audit(game, folder, config=config, quick=True, seed=seed, workers=workers)
    return result, f"{time.perf_counter() - clock:.0f} ({time.process_time() - cpu:.0f})"


def names(finding: Json, culprit: str) -> bool:
    return culprit in finding["cards"] or any(cause["key"].startswith(culprit) for cause in finding["causes"])


def plants(chosen: list[str], seeds: range, workers: int | None) -> None:
    table("fault", "game", "seed", "found as", "the verdict", "its first step", "seconds (CPU)")
    found = 0
    for name, seed in ((name, seed) for name in chosen for seed in seeds):
        plant = PLANTS[name]
        result, seconds = audited(plant.game, yaml.safe_load(plant.config), seed, workers)
        hits = [
            f"{finding['severity']} {finding['kind']}"
            for finding in result["findings"]
            if finding["kind"] in plant.kinds.split()
            and all(names(finding, culprit) for culprit in plant.culprits.split())
        ]
        found += bool(hits)
        steps = result["verdict"]["next"][:1]
        row(
            name,
            plant.game,
            seed,
            ", ".join(hits) or "MISSED",
            result["verdict"]["headline"],
            *steps,
            seconds,
        )
    print(f"\nFound {found} of {len(chosen) * len(seeds)}.")


def steadiness(games: list[str], seeds: range, workers: int | None) -> None:
    table(
        "game", "seeds", "warnings, with the seeds that had each", "the searched order wins", "seconds (CPU)"
    )
    for game in games:
        results, seconds = zip(*(audited(game, None, seed, workers) for seed in seeds), strict=True)
        warned = Counter(
            " ".join([finding["kind"], *finding["cards"]])
            for result in results
            for finding in result["findings"]
            if finding["severity"] != "info"
        )
        orders = ", ".join(f"{result['best_order']['wins']['value']:.1%}" for result in results)
        row(
            game, len(seeds), ", ".join(f"{k}: {n}" for k, n in warned.items()) or "none", orders, seconds[-1]
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=("plants", "seeds"))
    parser.add_argument("names", nargs="*", help="faults or games (default: all)")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--light", action="store_true", help="skimp on the rule checks, to save time")
    given = parser.parse_args()
    if given.light:
        auditing.QUICK = auditing.QUICK.but(LIGHT)
    measure, known = (plants, PLANTS) if given.what == "plants" else (steadiness, matclash_env.GAMES)
    if unknown := [name for name in given.names if name not in known]:
        parser.error(f"unknown: {', '.join(unknown)}; choose from {', '.join(known)}")
    measure(
        given.names or list(known), range(given.first_seed, given.first_seed + given.seeds), given.workers
    )


if __name__ == "__main__":
    main()
