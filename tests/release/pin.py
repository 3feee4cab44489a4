"""Pin a release: `python -m release.pin release/VERSION`, from `tests/` of its checkout.

Run it once for each release. It writes only the parts that the folder lacks: a pin is never written again
to make a test pass.
"""

import sys
from pathlib import Path

from release import commands, names, playthroughs, routes, stored_files


def pin(folder):
    parts = {
        "playthroughs": playthroughs.write,
        "stored": stored_files.write,
        "names.txt": names.write,
        "flags.txt": commands.write_flags,
        "json_keys": lambda path: commands.write_keys(path, folder / "stored"),
        "routes.txt": lambda path: routes.write(path, folder / "stored"),
    }
    for name, write in parts.items():
        if not (folder / name).exists():
            write(folder / name)


if __name__ == "__main__":
    pin(Path(sys.argv[1]).absolute())
