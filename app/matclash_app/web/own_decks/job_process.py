"""One job, in its own process. It prints lines of JSON: its progress, and then its outcome or an error."""

import json
import os
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matclash_audit
from matclash_app.web import background
from matclash_app.web.own_decks import searches
from matclash_app.web.own_decks.files import file_to_edit
from matclash_env.errors import InputError, InputWarning
from matclash_env.files.answers import Answers
from matclash_env.files.layering import FileContents
from matclash_env.registry import load_game

_USUAL_MEASURES = ("starter", "draws", "length")
_FIGURES = {"starter": "starter_wins", "draws": "draws", "length": "steps"}
_OF_A_FINDING = ("severity", "title", "summary", "advice", "move", "seat", "inherited")
_OF_A_CARD = ("card", "label", "verdict", "line", "worth", "beside", "way")
_OF_A_GOAL = ("goal", "verdict", "measured")
_Order = dict[str, Any]
_OnProgress = Callable[[float, str], None]


def _audit(order: _Order, folder: Path, on_progress: _OnProgress) -> dict[str, Any]:
    # Not `since` the last version: beside a card that was too strong, one that is nearly so would pass.
    result = matclash_audit.audit(
        order["game"],
        folder / "out",
        config=order["config"],
        goals=order["goals"],
        quick=order["quick"],
        workers=order["workers"],
        on_progress=on_progress,
    )
    replays = {f"replay-{n}": f["replay"] for n, f in enumerate(result["findings"], 1) if f["replay"]}
    outcome = {
        "verdict": result["verdict"],
        "findings": [{key: finding[key] for key in _OF_A_FINDING} for finding in result["findings"]],
        "figures": {name: (result["balance"] or {}).get(key) for name, key in _FIGURES.items()},
        "new_cards": [{key: card[key] for key in _OF_A_CARD} for card in result["new_cards"]],
        "judged_goals": [{key: goal[key] for key in _OF_A_GOAL} for goal in result["goals"]],
        "note": result["note"],
    }
    return {"outcome": outcome, "files": {"report": result["report"], **replays}}


def _balance(order: _Order, folder: Path, on_progress: _OnProgress) -> dict[str, Any]:
    # The file itself, so that the mended one keeps the designer's own columns and comments.
    upload = FileContents(order["name"], (folder / "upload").read_bytes(), Answers(**order["answers"]))
    file, notes = file_to_edit(upload, load_game(order["game"], order["config"]))
    with warnings.catch_warnings(record=True, action="default") as caught:
        result = matclash_audit.balance(
            order["game"],
            folder / "out",
            config=file,
            goals=order["goals"],
            keep=order["keep"],
            quick=order["quick"],
            workers=order["workers"],
            on_progress=on_progress,
        )
    told = [str(each.message) for each in caught if each.category is InputWarning]
    outcome = {key: result[key] for key in ("met", "conflicts")} | {
        **_mend(result),
        "changed": "; ".join(change["text"] for change in result["changes"]),
        "alternatives": [_mend(other) for other in result["alternatives"]],
        "measures": [
            {"name": name, "before": result["before"].get(name), "after": result["after"].get(name)}
            for name in [goal["name"] for goal in result["goals"]] or _USUAL_MEASURES
        ],
        "warnings": {when: len(result["warnings"][when]) for when in ("before", "after")},
        "left": [{key: each[key] for key in _OF_A_FINDING} for each in result["warnings"]["after"]],
        # The deck's page has those of the upload already.
        "notes": notes + [note for note in told if not note.startswith(f"{file.name}: ")],
        "is_rewritten": file is not upload,
        "suffix": Path(result["config"]).suffix,
    }
    others = {f"mend-{number}": other["config"] for number, other in enumerate(result["alternatives"], 1)}
    first = {"mended": result["config"]} if result["changes"] else {}
    return {"outcome": outcome, "files": {"report": result["report"], **first, **others}}


def _mend(mend: dict[str, Any]) -> dict[str, Any]:
    changes = [{key: change[key] for key in ("key", "from", "to")} for change in mend["changes"]]
    return {"summary": mend["summary"], "changes": changes, "effects": mend["effects"]}


_WORK = {
    "audit": _audit,
    "balance": _balance,
    "meta": searches.meta,
    "suggest": searches.suggest,
    "counter": searches.counter,
}


def main(folder: Path) -> None:
    background.follow_the_server()
    order = json.loads((folder / "order.json").read_text())
    # What a library or a worker prints goes to the log.
    with os.fdopen(os.dup(sys.stdout.fileno()), "w") as server:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

        def say(message: dict[str, Any]) -> None:
            print(json.dumps(message), file=server, flush=True)

        try:
            say(_WORK[order["kind"]](order, folder, lambda done, doing: say({"done": done, "doing": doing})))
        except InputError as error:
            say({"error": str(error)})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
