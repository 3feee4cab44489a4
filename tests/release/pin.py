"""Pin a release: `python -m release.pin FOLDER`, from `tests/`, with that release installed.

Run it once for each release, into a new folder. A pin is never written again to make a test pass.
"""

import json
import sys
from pathlib import Path

import yaml

import matclash_env
from release import playthroughs

SHIPPED = {"folkstyle": ["wave1"], "freestyle": ["small"], "scuffle": ["since_2024"]}


def write_playthroughs(folder):
    folder.mkdir(parents=True)
    changed = yaml.safe_load(Path(__file__).with_name("changed_configs.yaml").read_text())
    for name, config in changed.items():
        game = matclash_env.make(name).metadata["name"]
        configs = {"default": None, "changed": config} | {each: each for each in SHIPPED.get(name, [])}
        for label, config in configs.items():
            head = [f"game {game}", f"config {json.dumps(config)}"]
            head.append(f"full {json.dumps(matclash_env.make(game, config).config)}")
            lines = [*head, *playthroughs.all_lines(game, config), ""]
            (folder / f"{name}-{label}.txt").write_text("\n".join(lines))


if __name__ == "__main__":
    write_playthroughs(Path(sys.argv[1]) / "playthroughs")
