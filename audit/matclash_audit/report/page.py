"""An audit's document as one page of HTML, with nothing to fetch."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import jinja2
from markupsafe import Markup

from matclash_audit.estimates import RISK, figure_text
from matclash_audit.findings import SEVERITIES, label_of, printed
from matclash_audit.measure import Measure
from matclash_audit.report.folder import Narration
from matclash_audit.report.verdict import first_steps
from matclash_audit.variants import changed_settings
from matclash_audit.words import figure_name, value_text
from matclash_env.core.game import Game

_MACROS = '{% from "report/macros.html.jinja" import between, cells, edge, plot %}'


def render(
    game: Game, document: dict[str, Any], narrations: Mapping[str, Narration], measures: Sequence[Measure]
) -> str:
    environment, label = templates(game), partial(label_of, game)
    audits = [one for one in (document, document["against"]) if one and one["best_bot"]]
    openings, parts, spending = [], [], []
    with plotting() as plots:
        for measure in measures if document["best_bot"] else ():
            given = {"audit": document, "audits": audits, "budget": document["budget"], "label": label}
            given |= {"plots": plots, "shown": measure.shown(audits)}
            opening, part, line = (
                Markup(environment.from_string(_MACROS + text).render(given).strip())
                for text in (measure.opening, measure.page, measure.spending)
            )
            openings.append(opening)
            if part:
                parts.append((measure.heading, part))
            if line:
                spending.append(line)
    severities = Counter(finding["severity"] for finding in document["findings"])
    return environment.get_template("report/page.html.jinja").render(
        audit=document,
        title=game.title,
        steps=first_steps(document["findings"]),
        deck=game.deck(),
        label=label,
        counts={severity: severities[severity] for severity in SEVERITIES},
        changed=changed_settings(game, type(game)()),
        narrations=narrations,
        risk=RISK,
        openings=openings,
        parts=parts,
        spending=spending,
    )


def templates(game: Game | None = None) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("matclash_audit", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        figure=figure_text,
        printed=printed,
        thousands="{:,}".format,
        in_folder=lambda path: "/".join(Path(path).parts[-2:]),
    )
    if game is not None:
        environment.filters.update(
            setting=partial(value_text, game),
            figure_name=partial(figure_name, game),
        )
    return environment


@contextlib.contextmanager
def plotting() -> Iterator[ModuleType]:
    # Slow to load, and no worker needs them.
    import matplotlib

    from matclash_audit.report import plots

    with matplotlib.rc_context(plots.STYLE):
        yield plots
