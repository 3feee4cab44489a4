import copy
import os

import pytest
from gymnasium.envs import registry as gymnasium_registry
from pettingzoo.env_registry.registration import aec_registry

import matclash_env
from matclash_env import registry

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reports to its makers unless told before it loads.
pytest.register_assert_rewrite("support")


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """`matclash serve` without `--data` must not find the user's games."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            patch.setenv(name, str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(params=matclash_env.GAMES)
def game(request):
    """A test that takes this runs on every registered game."""
    return request.param


@pytest.fixture
def forget_registered_games():
    stores = [registry._games, registry._by_call, registry.GAMES, aec_registry, gymnasium_registry]
    earlier = [copy.copy(store) for store in stores]
    yield
    for store, contents in zip(stores, earlier, strict=True):
        store.clear()
        (store.extend if isinstance(store, list) else store.update)(contents)
