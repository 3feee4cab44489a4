"""`meta --quick`: its time, its memory, how well its equilibrium holds, and the combinations that it finds.

python benchmarks/meta.py varied                          # a pool of 50 kinds
python benchmarks/meta.py --store default junkyard_gangs  # our own pools, for `shipped_decks`
python benchmarks/meta.py --planted                       # ten pools, each with one planted combination
python benchmarks/meta.py --scaling                       # ten times the kinds, and ten times the games
python benchmarks/meta.py --tuning varied default         # what training adds to the pilot
"""

import argparse
import json
import resource
import tempfile
import time
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from matclash_agents.parallel.jobs import Workers
from matclash_agents.parallel.serialization import on_one_thread
from matclash_audit import meta
from matclash_audit.balancer.folder import SavedWork
from matclash_audit.building.pilot import Pilot
from matclash_audit.building.pool import Field, Pool
from matclash_audit.building.request import read_limits
from matclash_audit.metagame.budget import Budget
from matclash_audit.metagame.combinations import find_combinations
from matclash_audit.metagame.lab import Lab, Progress
from matclash_audit.metagame.piloting import pilots_for
from matclash_audit.metagame.shipped import STORED
from matclash_audit.metagame.survey import survey
from matclash_audit.metagame.tuning import Tuner
from matclash_env.errors import InputWarning
from matclash_env.registry import load_game
from pools import varied_pool
from tables import percent, row, share, table

GAME, PLANTED = "scraplords", Path(__file__).with_name("planted_combinations.yaml")


def lab_for(config: Any, bot: Any = None, seed: int = 0) -> Lab:
    """As `meta --quick` sets it up."""
    pool = Pool.of(load_game(GAME, config))
    limits = read_limits(pool, None, 4, None, None, None)
    even = limits.nearest(np.zeros((1, len(limits.most))))[0]
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        first = pilots_for(pool.table(even, even), bot).first
    pilot = Pilot(pool, first, Workers(1), table=(even, even))
    return Lab(pilot, limits, Budget.of(quick=True, effort=1), seed, Progress(lambda *_: None))


def timed(out: Path, config: Any, **settings: Any) -> tuple[dict[str, Any], list[str]]:
    start = time.process_time()
    result = meta(GAME, out, config=config, quick=True, workers=1, **settings)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return result, [f"{result['budget']['games']:,}", f"{time.process_time() - start:.0f}", f"{peak:.0f}"]


def whole_runs(names: list[str], out: Path, store: bool) -> None:
    table(
        "pool", "games", "CPU seconds", "peak MB so far", "its own best response", "a search 4 times as long"
    )
    for name in names:
        config = varied_pool(0) if name == "varied" else name
        result, costs = timed(out / name, config)
        if store and name != "varied":
            parts = zip(result["names"], result["decks"], result["shares"], strict=True)
            stored = json.loads(STORED.read_bytes())
            decks = [{"name": title, "counts": deck, "share": round(part, 4)} for title, deck, part in parts]
            stored.setdefault(result["game"], {})[name] = decks
            STORED.write_text(json.dumps(stored, indent=1) + "\n")
        lab, own = lab_for(config, result["checkpoint"], seed=1), result["best_response"]
        field = Field(
            np.array([lab.pool.array(deck) for deck in result["decks"]]), np.array(result["shares"])
        )
        found = lab.search(field, 4 * lab.games.fresh_search, "longer search")
        [results] = lab.against([found.deck], field, 2000, "measured")
        row(
            name,
            *costs,
            percent(own["win_rate"], *own["interval"]),
            share(results.points.reshape(-1, 2).mean(1)),
        )


def planted() -> None:
    """Only the first stage of `meta`, which reports every combination that this stage finds."""
    table("planted", "found", "a random deck with it wins", "with a part, at most", "others reported")
    for number, cards in enumerate(yaml.safe_load(PLANTED.read_text())["combinations"]):
        lab, names = lab_for(varied_pool(200 + number, planted=cards)), {card["name"] for card in cards}
        found = {
            frozenset(lab.pool.names[at] for at in one.cards): one
            for one in find_combinations(lab, survey(lab))
        }
        hit = found.pop(frozenset(names), None)
        rates = (hit.together, hit.best_part) if hit else ("", "")
        others = "; ".join(" + ".join(sorted(one)) for one in found)
        row(" + ".join(sorted(names)), "yes" if hit else "no", *rates, others)


def tuning(names: list[str], out: Path) -> None:
    """One training of the full budget, on the deck that a search finds against random decks."""
    table("pool", "CPU seconds", "the tuned pilot wins")
    [combination, *_] = yaml.safe_load(PLANTED.read_text())["combinations"]
    for name in names:
        config = varied_pool(200, planted=combination) if name == "varied" else name
        lab = replace(lab_for(config), budget=Budget.of(quick=False, effort=1))
        field = Field.even(list(lab.limits.at_random(256, lab.rng("random decks"))))
        leading = lab.search(field, 8000, "leading").deck
        game, start = lab.pool.table(leading, leading), time.process_time()
        tuner = Tuner(game, SavedWork(out, game), is_trainable=True)
        tuner.tuned(lab, Field.even([leading]))
        rate = tuner.tries[0]["against_the_last"]
        row(name, f"{time.process_time() - start:.0f}", percent(rate["value"], *rate["interval"]))


def scaling(out: Path, effort: float) -> None:
    """Decks have 40 cards, so that 15 kinds leave a choice."""
    large = varied_pool(0, 150)
    small = large | {"cards": load_game(GAME).full_config()["cards"][:15]}
    small["cards"] = [card | {"count": 2} for card in small["cards"]]
    timed(out / "warm", small, size=40, effort=0.01)
    table("kinds", "effort", "games", "CPU seconds", "peak MB so far")
    for config, times in ((small, 1), (small, 10), (large, 1)):
        kinds = len(config["cards"])
        row(
            kinds, effort * times, *timed(out / f"{kinds}-{times}", config, size=40, effort=effort * times)[1]
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pools", nargs="*", help="'varied', or shipped configs")
    for flag in ("--store", "--planted", "--scaling", "--tuning"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("--effort", type=float, default=0.03, help="the lesser one, for --scaling")
    parser.add_argument("--out", type=Path, help="keep the reports here")
    options = parser.parse_args()
    with on_one_thread(), tempfile.TemporaryDirectory() as scratch:
        if options.tuning:
            tuning(options.pools, Path(scratch))
        elif options.pools:
            whole_runs(options.pools, options.out or Path(scratch), options.store)
        if options.planted:
            planted()
        if options.scaling:
            scaling(options.out or Path(scratch), options.effort)
