"""Trains a persona with Stable-Baselines3's PPO, and then measures it beside a random agent.

    python python/examples/train_ppo.py --persona speedrunner

It writes the model, a learning curve, the measurements and a replay to the folder given by --out.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecMonitor

from hitgrid import Options
from hitgrid.sb3 import PlatformerVecEnv

ENVIRONMENTS = 64
EPISODES = 100
EVALUATION_SEED = 1_000_000

Agent = Callable[[NDArray[np.float32]], NDArray[Any]]


class LearningCurve(BaseCallback):
    """Keeps the means of the latest episodes after each rollout, and stops training when its time is up."""

    def __init__(self, minutes: float) -> None:
        super().__init__()
        self.deadline = time.monotonic() + 60 * minutes
        self.points: list[dict[str, float]] = []

    def _on_step(self) -> bool:
        return time.monotonic() < self.deadline

    def _on_rollout_end(self) -> None:
        if episodes := self.model.ep_info_buffer:
            means = {key: float(np.mean([episode[key] for episode in episodes])) for key in ("won", "r", "l", "coins")}
            self.points.append({"steps": self.num_timesteps, **means})

    def plot(self, title: str, path: Path) -> None:
        panels = {"won": "win rate", "r": "return", "l": "episode length (steps)", "coins": "coins"}
        figure = Figure(figsize=(9, 5.5), layout="constrained")
        figure.suptitle(title)
        figure.supxlabel("thousands of steps")
        for axes, (key, label) in zip(figure.subplots(2, 2, sharex=True).flat, panels.items(), strict=True):
            axes.plot([point["steps"] / 1000 for point in self.points], [point[key] for point in self.points])
            axes.set_ylabel(label)
            axes.grid(alpha=0.3)
        figure.savefig(path)


def train(options: Options, steps: int, seed: int, curve: LearningCurve) -> PPO:
    envs = VecMonitor(PlatformerVecEnv(ENVIRONMENTS, **options), info_keywords=("won", "coins"))
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        learning_rate=lambda remaining: 1.5e-3 * remaining,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [64, 64]},
        stats_window_size=200,
        seed=seed,
        device="cpu",
    )
    model.learn(steps, callback=curve, progress_bar=True)
    envs.close()
    return model


def evaluate(agent: Agent, options: Options, replay: Path | None = None) -> dict[str, float | None]:
    """Plays one episode in each of many environments: the first to finish of a stream would favour short ones."""
    envs = PlatformerVecEnv(EPISODES, **options)
    envs.seed(EVALUATION_SEED)
    observations = envs.reset()
    endings: dict[int, dict[str, Any]] = {}
    while len(endings) < EPISODES:
        observations, _, dones, infos = envs.step(agent(observations))
        for index in np.flatnonzero(dones).tolist():
            endings.setdefault(index, infos[index])
            if replay and infos[index]["won"]:
                envs.save_replay(replay, index)
                replay = None
    envs.close()
    wins = [info for info in endings.values() if info["won"]]
    seconds = [info["steps"] * options["frame_skip"] / 60 for info in wins]
    return {
        "win_rate": len(wins) / EPISODES,
        "seconds_to_win": float(np.mean(seconds)) if wins else None,
        "coins": float(np.mean([info["coins"] for info in endings.values()])),
        "kills": float(np.mean([info["kills"] for info in endings.values()])),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--persona", default="speedrunner", help="default: %(default)s")
    parser.add_argument("--level", default="gaps", help="a shipped level or a file; default: %(default)s")
    parser.add_argument("--frame-skip", type=int, default=6, help="default: %(default)s")
    parser.add_argument("--steps", type=int, default=500_000, help="default: %(default)s")
    parser.add_argument("--minutes", type=float, default=9, help="stop early after this long; default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    parser.add_argument("--out", type=Path, help="default: runs/PERSONA")
    arguments = parser.parse_args()
    out: Path = arguments.out or Path("runs", arguments.persona)
    options: Options = {"level": arguments.level, "persona": arguments.persona, "frame_skip": arguments.frame_skip}
    out.mkdir(parents=True, exist_ok=True)

    # The network is so small that more threads only get in each other's way.
    torch.set_num_threads(1)
    started = time.monotonic()
    curve = LearningCurve(arguments.minutes)
    model = train(options, arguments.steps, arguments.seed, curve)
    seconds = time.monotonic() - started
    model.save(out / "model.zip")
    curve.plot(f"{arguments.persona} on {arguments.level}", out / "learning-curve.png")

    actions = model.action_space
    actions.seed(arguments.seed)
    results = {
        "training": {"steps": model.num_timesteps, "seconds": round(seconds, 1)},
        "trained": evaluate(lambda seen: model.predict(seen, deterministic=False)[0], options, out / "win.json"),
        "random": evaluate(lambda seen: np.array([actions.sample() for _ in seen]), options),
    }
    report = json.dumps(results, indent=2)
    (out / "results.json").write_text(report + "\n")
    print(f"{report}\nWrote {out}")


if __name__ == "__main__":
    main()
