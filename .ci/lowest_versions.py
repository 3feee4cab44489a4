"""Print pip constraints that hold each library to the oldest release that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
extras = [
    each for name in ("onnx", "openspiel", "parquet") for each in project["optional-dependencies"][name]
]
for requirement in [*project["dependencies"], *extras]:
    name, lowest = re.match(r"([\w.-]+)>=([\d.]+)", requirement).groups()
    # constraints.txt pins torch, whose old releases on PyPI bring gigabytes of CUDA libraries.
    if name != "torch":
        print(f"{name}=={lowest}")
