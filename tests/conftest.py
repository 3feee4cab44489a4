import os

import pytest

import matclash_env

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reports to its makers unless told before it loads.
pytest.register_assert_rewrite("support")


@pytest.fixture(params=matclash_env.GAMES)
def game(request):
    """A test that takes this runs on every registered game."""
    return request.param
