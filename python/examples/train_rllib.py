"""Trains a persona with Ray RLlib's PPO. Each env runner starts a server of its own, for a batch of environments.

    python python/examples/train_rllib.py
    python python/examples/train_rllib.py --address HOST:6379 --runners 32

Every node of a cluster needs Node.js and both hitgrid packages. A level's file must be at the same path on each.
"""

import argparse
import os
import site
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import gymnasium

import hitgrid


@contextmanager
def connected(address: str | None, runners: int) -> Iterator[None]:
    """Joins a cluster, or else starts a local Ray that listens and connects on loopback alone."""
    # Ray reads these when it is imported. Without the second, it takes the address that faces a public DNS server.
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address is None:
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    import ray

    with tempfile.TemporaryDirectory() as home:
        if address is None:
            # Even with usage statistics off, Ray asks cloud metadata services where it runs, unless it finds this file.
            Path(home, "ray_bootstrap_config.yaml").write_text("{}")
            user_packages = os.environ.get("PYTHONUSERBASE", site.getuserbase())
            with patch.dict(os.environ, HOME=home, USERPROFILE=home, PYTHONUSERBASE=user_packages):
                ray.init("local", num_cpus=runners, include_dashboard=False)
        else:
            ray.init(address)
        try:
            yield
        finally:
            ray.shutdown()


def make_envs(config: dict[str, Any]) -> hitgrid.PlatformerVectorEnv:
    """Runs in each env runner. RLlib adds `num_envs` to the options."""
    return hitgrid.PlatformerVectorEnv(**config)


def train(arguments: argparse.Namespace) -> None:
    from ray.rllib.algorithms.ppo import PPOConfig
    from ray.tune import register_env

    register_env("hitgrid", make_envs)
    options = {"level": arguments.level, "persona": arguments.persona, "frame_skip": arguments.frame_skip}
    algorithm = (
        PPOConfig()
        .environment("hitgrid", env_config=options)
        .env_runners(
            num_env_runners=arguments.runners,
            num_envs_per_env_runner=arguments.envs_per_runner,
            gym_env_vectorize_mode=gymnasium.VectorizeMode.VECTOR_ENTRY_POINT,
        )
        .rl_module(model_config={"fcnet_hiddens": [64, 64], "vf_share_layers": False})
        .training(
            train_batch_size_per_learner=4096,
            minibatch_size=512,
            num_epochs=4,
            lr=1e-3,
            lambda_=0.95,
            clip_param=0.2,
            entropy_coeff=0.01,
            use_kl_loss=False,
        )
        .debugging(seed=arguments.seed)
        .build_algo()
    )
    try:
        servers = algorithm.env_runner_group.foreach_env_runner(
            lambda runner: runner.env.unwrapped.server_pid, local_env_runner=False
        )
        print(f"{len(servers)} env runners, with servers {servers}")
        for iteration in range(1, arguments.iterations + 1):
            sampled = algorithm.train()["env_runners"]
            mean_return = sampled.get("episode_return_mean", float("nan"))
            steps = sampled["num_env_steps_sampled_lifetime"]
            print(f"iteration {iteration}: {steps:,.0f} steps, mean return {mean_return:.2f}", flush=True)
        print(f"Wrote {algorithm.save_to_path(arguments.out.resolve())}")
    finally:
        algorithm.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--address", help="a cluster's address; default: start a local Ray")
    parser.add_argument("--runners", type=int, default=2, help="default: %(default)s")
    parser.add_argument("--envs-per-runner", type=int, default=32, help="default: %(default)s")
    parser.add_argument("--iterations", type=int, default=30, help="of 4,096 steps each; default: %(default)s")
    parser.add_argument("--persona", default="speedrunner", help="default: %(default)s")
    parser.add_argument("--level", default="gaps", help="a shipped level, or an absolute path; default: %(default)s")
    parser.add_argument("--frame-skip", type=int, default=6, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=Path("runs", "rllib"), help="default: %(default)s")
    arguments = parser.parse_args()
    with connected(arguments.address, arguments.runners):
        train(arguments)


if __name__ == "__main__":
    main()
