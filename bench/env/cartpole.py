"""Times CartPole-v1 in rounds. Each line read asks for one round, and is answered with its steps a second."""

import sys
import time

import gymnasium

STEPS = 10_000

env = gymnasium.make("CartPole-v1")
env.reset(seed=0)
env.action_space.seed(0)
# Drawn off the clock, as hitgrid's actions are: sampling would cost a large part of a step.
actions = [int(env.action_space.sample()) for _ in range(STEPS)]

for _ in sys.stdin:
    start = time.perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    print(STEPS / (time.perf_counter() - start), flush=True)
