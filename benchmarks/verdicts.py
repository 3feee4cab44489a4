"""Audit frozen sets of new cards, and count the faults and the fair cards that are warned of.

python benchmarks/verdicts.py [NAME ...] [--set N] [--light] [--mend] [--out DIR]
"""

import argparse
import json
import tempfile
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import yaml

from matclash_agents.parallel.jobs import Workers
from matclash_audit import balance
from matclash_audit.budget import QUICK, Plan
from matclash_audit.faces import faults_on_faces
from matclash_audit.findings import Finding
from matclash_audit.play.jobs import Jobs
from matclash_audit.play.shared import EXPLORER_TRAINING, EXPLORING, MATCH, SELF_PLAY_STEPS, TRAINING
from matclash_audit.stages import MEASURES, audit_config
from matclash_env.errors import InputError, InputWarning
from matclash_env.files.writing import write_whole
from matclash_env.registry import load_game
from mending import cpu_seconds
from tables import row, table

LIGHT = QUICK.but(
    {TRAINING: 1, EXPLORER_TRAINING: 1, EXPLORING: 10_000, SELF_PLAY_STEPS: 200_000, MATCH: 10_000}
)
NOT_LIGHT = ("Invariants", "Leaks", "Loops", "SimplePolicies", "Skill", "Causes")
SETS = {1: "blind_cards.yaml", 2: "blind_cards_2.yaml", 3: "blind_cards_3.yaml"}
Entry = dict[str, Any]
Cells = list[Any]
"""Of a card's row in the table. The first says whether the card counts."""


def name_of(entry: Entry) -> str:
    return str(entry.get("blame") or next(iter(entry["cards"])))


def kinds_naming(name: str, findings: Sequence[Finding]) -> str:
    return ", ".join(
        finding.kind.name
        for finding in findings
        if finding.severity != "info"
        and any(card == name or card.startswith(f"{name}_") for card in finding.cards)
    )


def audited(entry: Entry, given: argparse.Namespace, _: Path) -> Cells:
    try:
        game, name = load_game(entry["game"], {"cards": entry["cards"]}), name_of(entry)
    except InputError as error:  # Its designer is told, so it counts as a warning, of a fair card too.
        return [True, "refused", str(error)]
    if given.light and (warned := kinds_naming(name, faults_on_faces(game))):
        return [True, warned, "Not played."]
    measures = [measure for measure in MEASURES if not (given.light and measure.name in NOT_LIGHT)]
    plan = Plan(game, LIGHT if given.light else QUICK, given.seed, given.effort)
    with Workers(given.workers) as workers:
        audit = audit_config(plan, Jobs(workers, lambda *_: None), measures=measures)
    warned = kinds_naming(name, audit.findings)
    return [bool(warned), warned, " ".join(card["line"] for card in audit.json["new_cards"])]


def mended(entry: Entry, given: argparse.Namespace, folder: Path) -> Cells:
    """It counts if the first mend changes only the card, and the copies that it trades with."""
    options = {"quick": True, "effort": given.effort, "seed": given.seed, "workers": given.workers}
    result = balance(entry["game"], folder, config={"cards": entry["cards"]}, **options)
    keys = [change["key"] for change in result["changes"] if not change["traded"]]
    is_alone = result["met"] and bool(keys) and all(key.split(".")[1] == name_of(entry) for key in keys)
    changes = "; ".join(change["text"] for change in result["changes"]) or result["summary"]
    return [bool(is_alone), changes, " ".join(other["summary"] for other in result["alternatives"])]


def count(
    entries: list[Entry], measure: Callable[..., Cells], given: argparse.Namespace, folder: Path
) -> int:
    """A card that the folder has a row for, under the same options, is not played again."""
    total, options = (
        0,
        f"{measure.__name__}-{'light' if given.light else 'quick'}-{given.effort:g}-{given.seed}",
    )
    for entry in entries:
        own = folder / options / entry["set"] / f"{entry['game']}-{name_of(entry)}"
        if not (saved := own / "row.json").exists():
            own.mkdir(parents=True, exist_ok=True)
            start = cpu_seconds()
            cells = measure(entry, given, own)
            write_whole(saved, json.dumps([*cells, round(cpu_seconds() - start)]).encode())
        counts, *cells = json.loads(saved.read_bytes())
        row(entry["game"], name_of(entry), entry.get("why", "fair"), "yes" if counts else "no", *cells)
        total += counts
    return total


def report(given: argparse.Namespace, folder: Path) -> None:
    files = [Path(__file__).with_name(name) for number, name in SETS.items() if given.set in (None, number)]
    cards = [(file.stem, yaml.safe_load(file.read_text("utf-8"))) for file in files]
    faults, fair = (
        [
            one | {"set": stem}
            for stem, parts in cards
            for one in parts[part]
            if not given.names or {one["game"], name_of(one)} & {*given.names}
        ]
        for part in ("faults", "fair")
    )
    if given.mend:
        table("game", "card", "fault", "mended alone", "the first mend", "others", "CPU seconds")
        print(
            f"\n{count(faults, mended, given, folder)} of {len(faults)} first mends change only their card."
        )
        return
    table("game", "card", "written as", "warned of", "as", "its line", "CPU seconds")
    found, alarms = (count(part, audited, given, folder) for part in (faults, fair))
    print(f"\nWarned of {found} of {len(faults)} faults, and of {alarms} of {len(fair)} fair cards.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="cards or games (default: all)")
    parser.add_argument("--set", type=int, choices=SETS, help="one set of cards (default: all)")
    parser.add_argument(
        "--light",
        action="store_true",
        help="no training, only the measures that name cards, and no play after a fault on the face",
    )
    parser.add_argument("--mend", action="store_true", help="run the balancer on the faults instead")
    parser.add_argument("--effort", type=float, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--out", type=Path, help="keep each card's result here, and play only those it lacks")
    given = parser.parse_args()
    warnings.simplefilter("ignore", InputWarning)
    with tempfile.TemporaryDirectory() as scratch:
        report(given, given.out or Path(scratch))


if __name__ == "__main__":
    main()
