"""An audit's document as one page of HTML, with nothing to fetch."""

import json
from collections import Counter
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from matclash_audit.estimates import RISK, figure_text
from matclash_audit.findings import SEVERITIES
from matclash_audit.measures.outcomes import LABELS
from matclash_audit.report.advice import first_steps
from matclash_audit.report.comparison import changes
from matclash_audit.report.folder import Narration
from matclash_env.core.game import Game

_POLICIES_SHOWN = 8


def render(game: Game, document: dict[str, Any], narrations: Mapping[str, Narration]) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        figure=figure_text,
        thousands="{:,}".format,
        setting=lambda value: "-" if value is None else json.dumps(value, ensure_ascii=False),
        in_folder=lambda path: "/".join(Path(path).parts[-2:]),
    )
    template = environment.from_string((files(__package__) / "page.html.jinja").read_text("utf-8"))
    severities = Counter(finding["severity"] for finding in document["findings"])
    coverage = document["coverage"]
    pairs = {
        f"{move} > {answer}": n for move, row in coverage["answers"].items() for answer, n in row.items()
    }
    return template.render(
        audit=document,
        title=game.title,
        style=(files(__package__) / "style.css").read_text("utf-8"),
        steps=first_steps(document["findings"]),
        deck=game.deck(),
        label=game.guide.card_label,
        counts={severity: severities[severity] for severity in SEVERITIES},
        changed=list(changes(document["config"], type(game)().full_config())),
        narrations=narrations,
        labels=LABELS,
        risk=RISK,
        covered={
            "cards played": _taken(coverage["cards"]),
            "actions": _taken(coverage["actions"]),
            "legal pairs of move and answer": _taken(pairs),
            "endings": coverage["endings"],
        },
        plots=_plots(document) if document["best_bot"] else {},
    )


def _taken(counts: Mapping[str, Mapping[str, int]]) -> dict[str, int]:
    return {name: count["taken"] for name, count in counts.items()}


def _plots(document: dict[str, Any]) -> dict[str, str]:
    # Slow to load, and no worker needs them.
    import matplotlib

    from matclash_audit.report import plots

    audits = [one for one in (document, document["against"]) if one and one["best_bot"]]
    ladders = [{" v ".join(pair["bots"]): pair for pair in audit["ladder"]} for audit in audits]
    worths = [{card: one["worth"] for card, one in audit["cards"].items() if one} for audit in audits]
    answers = document["coverage"]["answers"]

    def policies(never: bool) -> list[dict[str, Any]]:
        names = [name for name in document["policies"] if name.startswith("never ") == never]
        shown = names[-_POLICIES_SHOWN:] if never else names[:_POLICIES_SHOWN]
        return [
            {name: audit["policies"][name] for name in shown if name in audit["policies"]} for audit in audits
        ]

    with matplotlib.rc_context(plots.STYLE):
        return {
            "lengths": plots.lengths([audit["lengths"] for audit in audits]),
            "endings": plots.intervals([audit["endings"] for audit in audits], "share of games", None),
            "ladder": plots.intervals(ladders, "the first bot's win rate", 0.5),
            "always": plots.intervals(policies(never=False), "win rate against the best bot", 0.5),
            "never": plots.intervals(policies(never=True), "win rate against the best bot", 0.5),
            "worth": plots.intervals(worths, "points of win rate", 0, width=8) if worths[0] else "",
            "answers": plots.answers(answers) if answers else "",
        }
