"""Files of wordings: a meaning, and under it, indented, texts that should have it."""

from pathlib import Path

FOLDER = Path(__file__).with_suffix("")


def cases(name):
    """Each text with its meaning, and the type of card that the last `[type]` line gave."""
    kind = meaning = None
    for line in (FOLDER / f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line.startswith(" "):
            yield kind, meaning, line.strip()
        elif line and not line.startswith("#"):
            meaning = line
