"""One job, in its own process. It prints lines of JSON: its progress, and then its outcome or an error."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matclash_audit
from matclash_app.web import background
from matclash_env.errors import InputError

_Order = dict[str, Any]
_OnProgress = Callable[[float, str], None]


def _audit(order: _Order, folder: Path, on_progress: _OnProgress) -> dict[str, Any]:
    result = matclash_audit.audit(
        order["game"],
        folder / "out",
        config=order["config"],
        quick=True,
        workers=order["workers"],
        on_progress=on_progress,
    )
    findings = [
        {key: finding.get(key) for key in ("severity", "title", "summary", "advice", "move", "seat")}
        for finding in result["findings"]
    ]
    replays = {f"replay-{n}": f["replay"] for n, f in enumerate(result["findings"], 1) if f["replay"]}
    outcome = {"verdict": result.get("verdict"), "findings": findings, "note": result["note"]}
    return {"outcome": outcome, "files": {"report": result["report"], **replays}}


def main(folder: Path) -> None:
    background.follow_the_server()
    order = json.loads((folder / "order.json").read_text())
    # What a library or a worker prints goes to the log.
    with os.fdopen(os.dup(sys.stdout.fileno()), "w") as server:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

        def say(message: dict[str, Any]) -> None:
            print(json.dumps(message), file=server, flush=True)

        try:
            work = {"audit": _audit}[order["kind"]]
            say(work(order, folder, lambda done, doing: say({"done": done, "doing": doing})))
        except InputError as error:
            say({"error": str(error)})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
