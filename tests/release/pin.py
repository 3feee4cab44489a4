"""Pin a release: `python -m release.pin VERSION`, from `tests/` of its checkout.

It writes only the parts that are missing: a pin is never written again to make a test pass.
"""

import importlib
import sys

from release import commands, names, playthroughs
from release.pins import INTERFACE, PINS, storing


def pin(version):
    folder = PINS / version
    playthroughs.write(folder / "playthroughs")
    if not (folder / "stored" / "expected.json").exists():
        major, minor, _ = version.split(".")
        with storing(folder / "stored"):
            importlib.import_module(f"release.stored_{major}_{minor}").write()
    if not INTERFACE.exists():
        names.write(INTERFACE / "names.txt")
        commands.write_flags(INTERFACE / "flags.txt")
        commands.write_keys(INTERFACE / "json_keys")


if __name__ == "__main__":
    pin(sys.argv[1])
