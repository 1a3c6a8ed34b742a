import json
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
MAIN = ROOT / "dist" / "cli" / "main.js"
RUN_RIGHT = 5


@pytest.fixture
def closing() -> Iterator[Callable[[Any], Any]]:
    """Closes each environment given to it when the test ends."""
    opened = []

    def keep(env):
        opened.append(env)
        return env

    yield keep
    for env in opened:
        env.close()


@pytest.fixture
def corridor(tmp_path: Path) -> Path:
    """A level that running right wins, with two coins on the way."""
    path = tmp_path / "corridor.txt"
    path.write_text("\n\nP C C  G\n########\n")
    return path


def random_actions(steps: int, count: int = 1) -> np.ndarray:
    return np.random.default_rng(7).integers(8, size=(steps, count))


def play_out(env, action: int = RUN_RIGHT) -> dict[str, Any]:
    while True:
        *_, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            return info


def check_replay(path: Path) -> dict[str, Any]:
    """What `hitgrid replay` finds."""
    run = subprocess.run(["node", MAIN, "replay", path, "--json"], capture_output=True, check=False)
    return json.loads(run.stdout)["replays"][0]


def assert_same(ours: Any, theirs: Any, where: str = "") -> None:
    """Equal in value and in type, all the way down."""
    assert type(ours) is type(theirs), where
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys(), where
        for key in ours:
            assert_same(ours[key], theirs[key], f"{where}.{key}")
    elif isinstance(ours, tuple | list) or (isinstance(ours, np.ndarray) and ours.dtype == object):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_same(*pair, f"{where}[{index}]")
    else:
        np.testing.assert_array_equal(ours, theirs, err_msg=where, strict=True)
