import contextlib
import shutil
from pathlib import Path

import pytest

from matclash_env import InputError
from matclash_env.files.folders import OutputFolder
from matclash_env.files.writing import NameTaken, check_free, make_folder, new_file, write_new, write_whole


@pytest.mark.parametrize(("refusals", "contents"), [(2, b"new"), (99, b"old")])
def test_a_file_that_windows_holds_open_is_waited_for(refusals, contents, tmp_path, monkeypatch):
    target, replace, attempts = tmp_path / "file", Path.replace, []
    target.write_bytes(b"old")

    def as_on_windows(source, destination):
        attempts.append(source)
        if len(attempts) <= refusals:
            raise PermissionError(13, "Access is denied")
        return replace(source, destination)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr("time.sleep", lambda _seconds: None)
    if contents == b"new":
        write_whole(target, b"new")
    else:
        with pytest.raises(InputError, match="cannot be written: Access is denied"):
            write_whole(target, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [contents]


def test_a_link_stays_and_leads_to_what_was_written(tmp_path):
    (tmp_path / "link").symlink_to("real")
    write_whole(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_bytes() == b"new"


@pytest.mark.parametrize(
    ("write", "path", "cause"),
    [
        (make_folder, "link", "link is a link to gone/away, which does not exist"),
        (make_folder, "link/run", "link is a link to gone/away"),
        (make_folder, "file/run", "file is a file, not a folder"),
        *((lambda path: write_whole(path, b""), *case) for case in [
            ("link", "link is a link to gone/away"),
            ("link/file", "link is a link to gone/away"),
            ("loop", "loop is a link to loop"),
            (".", "it is a folder"),
            ("a\0b", "cannot hold a NUL"),
        ]),
    ],
)  # fmt: skip
def test_a_path_that_cannot_be_written_says_why(write, path, cause, tmp_path):
    (tmp_path / "link").symlink_to("gone/away")
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=f"cannot be written: .*{cause}"):
        write(tmp_path / path)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["file", "link", "loop"]


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="file: cannot be written: No space left on device"):
        write_whole(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_users_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "file"
    path.touch()
    write_new(path, b"first")
    for refused in (lambda: check_free(path), lambda: write_new(path, b"second")):
        with pytest.raises(NameTaken, match=r"file: already exists; .*--force"):
            refused()
    assert path.read_bytes() == b"first"
    write_new(path, b"third", force=True)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"third"]


@pytest.mark.parametrize("was_empty", [False, True])
def test_of_two_writers_that_race_the_slower_is_refused(was_empty, tmp_path):
    path = tmp_path / "file"
    if was_empty:
        path.touch()

    def race():
        with new_file(path) as file:
            file.write(b"slower")
            write_new(path, b"faster")

    with pytest.raises(NameTaken):
        race()
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"faster"]


class Results(OutputFolder):
    noun = "result"


def test_one_process_at_a_time_holds_a_folder(tmp_path):
    with Results(tmp_path).held(lambda: None):
        with pytest.raises(InputError, match="another process is writing its result"):
            Results(tmp_path).held(lambda: None).__enter__()
    with Results(tmp_path).held(lambda: None):
        assert [each.name for each in tmp_path.iterdir()] == [".lock"]


def test_a_folder_that_is_refused_is_left_as_it_was(tmp_path):
    def check():
        raise InputError("is not empty")

    with pytest.raises(InputError, match="is not empty"):
        Results(tmp_path).held(check).__enter__()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("failing_move", [1, 2, 3, 4, None])
def test_a_swap_gives_the_whole_new_result_or_the_whole_earlier_one(failing_move, tmp_path, monkeypatch):
    folder, paths, move, calls = Results(tmp_path), [tmp_path / "a", tmp_path / "in" / "a"], shutil.move, []

    def interrupted(source, target):
        calls.append(source)
        if len(calls) == failing_move:
            raise KeyboardInterrupt
        move(source, target)

    monkeypatch.setattr(shutil, "move", interrupted)
    with contextlib.suppress(KeyboardInterrupt), folder.held(lambda: None):
        for path in paths:
            write_whole(path, b"earlier")
            write_whole(folder.staged(path), b"new")
        folder.swap(paths, paths)
    assert [path.read_bytes() for path in paths] == [b"earlier" if failing_move else b"new"] * 2
    assert list(tmp_path.glob("*.unfinished")) == []
