"""Audit the frozen cards of blind_cards.yaml, and count the faults and the fair cards that are warned of.

python benchmarks/verdicts.py [NAME ...] [--light] [--mend]
"""

import argparse
import tempfile
import time
import warnings
from pathlib import Path
from typing import Any

import yaml

from matclash_agents.parallel.jobs import Workers
from matclash_audit import balance
from matclash_audit.budget import QUICK, Plan
from matclash_audit.play.jobs import Jobs
from matclash_audit.play.shared import EXPLORER_TRAINING, EXPLORING, MATCH, SELF_PLAY_STEPS, TRAINING
from matclash_audit.stages import MEASURES, audit_config
from matclash_env.errors import InputWarning
from matclash_env.registry import load_game
from tables import row, table

CARDS = yaml.safe_load(Path(__file__).with_name("blind_cards.yaml").read_text("utf-8"))
LIGHT = QUICK.but(
    {TRAINING: 1, EXPLORER_TRAINING: 1, EXPLORING: 10_000, SELF_PLAY_STEPS: 200_000, MATCH: 10_000}
)
NOT_LIGHT = ("Invariants", "Leaks", "Loops", "SimplePolicies", "Skill", "Causes")
Entry = dict[str, Any]


def name_of(entry: Entry) -> str:
    return str(entry.get("blame") or next(iter(entry["cards"])))


def is_warned_of(entry: Entry, is_light: bool, seed: int, workers: Workers) -> bool:
    game, name, cpu = load_game(entry["game"], {"cards": entry["cards"]}), name_of(entry), time.process_time()
    measures = [measure for measure in MEASURES if not (is_light and measure.name in NOT_LIGHT)]
    plan = Plan(game, LIGHT if is_light else QUICK, seed)
    audited = audit_config(plan, Jobs(workers, lambda *_: None), measures=measures)
    warned = [
        finding.kind.name
        for finding in audited.findings
        if finding.severity != "info"
        and any(card == name or card.startswith(f"{name}_") for card in finding.cards)
    ]
    lines = " ".join(card["line"] for card in audited.json["new_cards"])
    seconds = round(time.process_time() - cpu)
    row(entry["game"], name, entry.get("why", "fair"), ", ".join(warned) or "no", lines, seconds)
    return bool(warned)


def is_mended_alone(entry: Entry, effort: float, seed: int, workers: int | None) -> bool:
    """Whether the first mend changes only the card, and the copies that it trades with."""
    cpu = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        options = {"quick": True, "effort": effort, "seed": seed, "workers": workers}
        result = balance(entry["game"], folder, config={"cards": entry["cards"]}, **options)
    keys = [change["key"] for change in result["changes"] if not change["traded"]]
    is_alone = result["met"] and bool(keys) and all(key.split(".")[1] == name_of(entry) for key in keys)
    changes = "; ".join(change["text"] for change in result["changes"]) or result["summary"]
    seconds = round(time.process_time() - cpu)
    row(
        entry["game"],
        entry["why"],
        "yes" if is_alone else "no",
        changes,
        len(result["alternatives"]),
        seconds,
    )
    return bool(is_alone)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="cards or games (default: all)")
    parser.add_argument(
        "--light", action="store_true", help="no training, and only the measures that name cards"
    )
    parser.add_argument("--mend", action="store_true", help="run the balancer on the faults instead")
    parser.add_argument("--effort", type=float, default=1, help="for the balancer")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    warnings.simplefilter("ignore", InputWarning)
    faults, fair = (
        [one for one in CARDS[part] if not given.names or {one["game"], name_of(one)} & {*given.names}]
        for part in ("faults", "fair")
    )
    if given.mend:
        table("game", "fault", "mended alone", "the first mend", "others", "CPU seconds")
        mended = sum(is_mended_alone(one, given.effort, given.seed, given.workers) for one in faults)
        print(f"\n{mended} of {len(faults)} first mends change only their card.")
        return
    table("game", "card", "written as", "warned of", "its line", "CPU seconds")
    with Workers(given.workers) as workers:
        found, alarms = (
            sum(is_warned_of(one, given.light, given.seed, workers) for one in part)
            for part in (faults, fair)
        )
    print(f"\nWarned of {found} of {len(faults)} faults, and of {alarms} of {len(fair)} fair cards.")


if __name__ == "__main__":
    main()
