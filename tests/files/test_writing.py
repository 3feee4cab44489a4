from pathlib import Path

import pytest

from matclash_env import InputError
from matclash_env.files.writing import make_folder, write_whole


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
