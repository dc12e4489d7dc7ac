"""Print a pin to the oldest version allowed, for each requirement in pyproject.toml with one."""

import re
import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
project = settings["project"]
for requirements in (
    settings["build-system"]["requires"],
    project["dependencies"],
    *project["optional-dependencies"].values(),
):
    for requirement in requirements:
        if floor := re.match(r"([\w.-]+).*?>=\s*([\d.]+)", requirement):
            print(f"{floor[1]}=={floor[2]}")
