"""A measure is one class, and a line in a list."""

import importlib
import pkgutil

import pytest

import matclash_audit
from matclash_audit.findings import Finding, Kind
from matclash_audit.measure import Measure, Result
from matclash_audit.stages import MEASURES
from support import ROOT


class Longest(Measure):
    heading = "The longest game"
    page = "<p>It took {{ audit.longest }} steps.</p>"

    def take(self, study):
        steps = int(study.games.self_play.log.lengths.max())
        finding = Finding(Kind("long_game", "warning", "Shorten it."), f"A game took {steps} steps.")
        return Result([finding], {"longest": steps})


@pytest.mark.usefixtures("faulty")
def test_a_new_measure_brings_its_findings_advice_json_and_page(audited, monkeypatch, tmp_path):
    monkeypatch.setattr("matclash_audit.auditing.MEASURES", (*MEASURES, Longest()))
    result = audited("faulty", effort=0.01)
    [found] = [finding for finding in result["findings"] if finding["kind"] == "long_game"]
    assert (found["title"], found["advice"]) == (f"A game took {result['longest']} steps.", "Shorten it.")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.index("The longest game</h2>") < page.index(f"It took {result['longest']} steps.")


def test_a_kind_with_no_advice_cannot_be_declared():
    with pytest.raises(ValueError, match="needs advice"):
        Kind("long_game", "warning", "")


def test_the_manual_has_every_kind_of_finding():
    manual, kinds = (ROOT / "docs" / "audit.md").read_text("utf-8"), set()
    for module in pkgutil.walk_packages(matclash_audit.__path__, "matclash_audit."):
        if module.name.split(".")[1] in ("checks", "measures", "faces", "report"):
            values = vars(importlib.import_module(module.name)).values()
            kinds |= {value.name for value in values if isinstance(value, Kind)}
    assert len(kinds) > 25
    assert [kind for kind in kinds if f"`{kind}`" not in manual] == []
