"""Reading the lessons."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from matclash_env.files.reading import parse_mapping
from matclash_env.files.schema import Section
from matclash_env.replay import Replay, parse_replay

LEARNER = 0
"""The seat that is taught."""
_FOLDER = Path(__file__).parent


class Note(Section):
    """In a lesson's `moves`, it stands for a move that the learner is asked to make."""

    play: str
    say: str
    instead: dict[str, str] = {}
    """Why another move fails, by its name or a pattern such as `discard_*`. The first that fits is said."""

    def objection(self, move: str) -> str:
        return next(words for pattern, words in self.instead.items() if fnmatchcase(move, pattern))


@dataclass(frozen=True)
class Lesson:
    key: str
    """What a player's progress names it by: the file's name, less the number that puts it in order."""
    title: str
    idea: str
    moral: str
    """Said at the end."""
    notes: Mapping[int, Note]
    """By position. A move without one is the other seat's or the learner's only one, and is made for them."""
    replay_file: bytes
    """The file without its words."""

    def replay(self) -> Replay:
        return parse_replay(self.replay_file, f"the lesson {self.key}")


@functools.cache
def lessons_of(game: str) -> tuple[Lesson, ...]:
    """In the order of teaching. A game may have none."""
    return tuple(map(_read, sorted(path for path in _FOLDER.glob("*/*.yaml") if path.parent.name == game)))


def _read(path: Path) -> Lesson:
    document = parse_mapping(path.read_bytes(), str(path))
    title, idea, moral = (document.pop(key) for key in ("title", "idea", "moral"))
    moves = list(enumerate(document["moves"]))
    notes = {at: Note.read(move, f"{path}: move {at + 1}") for at, move in moves if isinstance(move, dict)}
    document["moves"] = [notes[at].play if at in notes else move for at, move in moves]
    return Lesson(path.stem.partition("_")[2], title, idea, moral, notes, json.dumps(document).encode())
