"""The searches for decks, as a job's process runs them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import matclash_audit
from matclash_app.web.own_decks.files import file_to_edit
from matclash_env.files.answers import Answers
from matclash_env.files.layering import FileContents
from matclash_env.registry import load_game

_Order = dict[str, Any]
_OnProgress = Callable[[float, str], None]
_RECORD = ("win_rate", "interval", "games")
_OF_A_FINDING = ("severity", "title", "advice", "deck")


def suggest(order: _Order, _folder: Path, on_progress: _OnProgress) -> dict[str, Any]:
    """The best swaps for a whole deck, or the best cards to fill up a short one."""
    is_whole = sum(order["counts"].values()) == order["size"]
    if is_whole:
        return _build(order, on_progress, start={"deck": order["counts"]})
    return _build(order, on_progress, core=order["counts"])


def counter(order: _Order, _folder: Path, on_progress: _OnProgress) -> dict[str, Any]:
    return _build(order, on_progress)


def meta(order: _Order, folder: Path, on_progress: _OnProgress) -> dict[str, Any]:
    file, is_rewritten = None, False
    # A pool's copy has no file. An upload's is given, so that the limits are written into it.
    if data := (folder / "upload").read_bytes():
        upload = FileContents(order["name"], data, Answers(**order["answers"]))
        file, _ = file_to_edit(upload, load_game(order["game"], order["config"]))
        is_rewritten = file is not upload
    result = matclash_audit.meta(
        order["game"],
        folder / "out",
        config=file or order["config"],
        size=order["size"],
        copies=order["copies"],
        quick=order["quick"],
        workers=order["workers"],
        on_progress=on_progress,
    )
    files = {"report": result["report"]}

    def numbered(replay: str | None) -> int | None:
        if replay is None:
            return None
        files[f"replay-{len(files)}"] = replay
        return len(files) - 1

    parts = zip(*(result[key] for key in ("names", "decks", "shares", "win_rates", "replays")), strict=True)
    outcome = {
        "verdict": result["verdict"],
        "decks": [
            {"name": name, "counts": counts, "share": share, "win_rates": rates, "replay": numbered(replay)}
            for name, counts, share, rates, replay in parts
        ],
        "best_response": {key: result["best_response"][key] for key in _RECORD},
        "findings": [
            {key: finding[key] for key in _OF_A_FINDING} | {"replay": numbered(finding["replay"])}
            for finding in result["findings"]
        ],
        "mend": None,
    }
    if (mend := result["mend"]) and mend["config"]:
        files["mend-1"] = mend["config"]
        outcome["mend"] = {key: mend[key] for key in ("summary", "proved")}
        outcome |= {"is_rewritten": is_rewritten, "suffix": Path(mend["config"]).suffix}
    return {"outcome": outcome, "files": files}


def _build(order: _Order, on_progress: _OnProgress, **more: Any) -> dict[str, Any]:
    result = matclash_audit.build(
        order["game"],
        # Under `deck`, since a card may have the name of a section.
        {"the opponent": {"deck": order["against"]}},
        config=order["config"],
        size=order["size"],
        copies=order["copies"],
        workers=order["workers"],
        on_progress=lambda done, rounds, doing: on_progress(done / rounds, doing),
        **more,
    )
    before = result.get("before")
    outcome = {
        "deck": result["deck"],
        "record": {key: result[key] for key in _RECORD},
        "before": before and {key: before[key] for key in _RECORD},
    }
    return {"outcome": outcome, "files": {}}
