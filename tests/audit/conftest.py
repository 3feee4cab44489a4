import contextlib
from unittest.mock import Mock

import pytest

from faulty_game import Faulty
from matclash_audit import audit
from matclash_audit.report import page
from matclash_env import registry
from matclash_env.replay import play_back, read_replay


@pytest.fixture
def faulty(monkeypatch):
    monkeypatch.setitem(registry._games, (Faulty.name, Faulty.version), Faulty)


@pytest.fixture
def audited(tmp_path, monkeypatch):
    """A small audit in this process, with every replay run. It draws no plots, which would take seconds."""
    monkeypatch.setattr(page, "plotting", lambda: contextlib.nullcontext(Mock()))

    def audited(game, config=None, effort=0.1, **options):
        result = audit(game, tmp_path, config=config, quick=True, effort=effort, workers=1, **options)
        for finding in result["findings"]:
            if finding["replay"]:
                assert play_back(read_replay(finding["replay"])).failures == []
        return result

    return audited
