import pytest


@pytest.fixture(autouse=True)
def _own_registry(forget_registered_games):
    """Every test here may register a game."""
