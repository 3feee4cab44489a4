"""The last release, from git's history, to measure beside the checkout."""

import contextlib
import io
import os
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

COMMIT = "2575fc5"
CHECKOUT = Path(__file__).resolve().parents[1]


@contextlib.contextmanager
def unpacked() -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", COMMIT], cwd=CHECKOUT, capture_output=True, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def importing_from(root: Path) -> dict[str, str]:
    """The environment of a Python process that takes our packages from `root`."""
    folders = (root / part for part in ("", "agents", "training", "audit", "app"))
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}
