"""The memory guard, on control groups that the tests make up."""

from types import SimpleNamespace

import pytest

from matclash_env import memory

GB = 10**9


@pytest.fixture
def groups(monkeypatch, tmp_path):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=60 * GB))
    monkeypatch.setattr("psutil.swap_memory", lambda: SimpleNamespace(free=4 * GB))
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "cgroup")
    monkeypatch.setattr(memory, "_GROUPS", tmp_path)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return write


def second_version(folder, limit):
    files = {"memory.max": limit, "memory.current": 3 * GB, "memory.stat": f"anon 5\ninactive_file {GB}"}
    return {f"{folder}/{name}": text for name, text in files.items()}


def test_with_no_limit_it_is_the_machines(groups):
    assert memory.free_memory() == 64 * GB
    groups({"cgroup": "0::/", **second_version(".", "max")})
    assert memory.free_memory() == 64 * GB


def test_a_containers_limit_counts_and_its_idle_cache_does_not(groups):
    groups({"cgroup": "0::/", **second_version(".", 8 * GB)})
    assert memory.free_memory() == 6 * GB


def test_a_limit_on_a_group_above_counts(groups):
    groups({"cgroup": "0::/job/step", **second_version("job", 4 * GB), **second_version("job/step", "max")})
    assert memory.free_memory() == 2 * GB


def test_the_first_version_of_groups_counts_though_the_hosts_path_is_out_of_sight(groups):
    groups(
        {
            "cgroup": "5:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc",
            "memory/memory.limit_in_bytes": 2 * GB,
            "memory/memory.usage_in_bytes": GB,
            "memory/memory.stat": "total_inactive_file 0",
        }
    )
    assert memory.free_memory() == GB


@pytest.mark.parametrize("error", [RuntimeError, PermissionError])
def test_swap_that_cannot_be_read_counts_as_none(groups, monkeypatch, error):
    def refuse():
        raise error

    monkeypatch.setattr("psutil.swap_memory", refuse)
    assert memory.free_memory() == 60 * GB
