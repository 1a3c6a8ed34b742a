"""The platformer as a single Gymnasium environment."""

from typing import Any, SupportsIndex, Unpack

import gymnasium

from hitgrid._client import Client, Frame
from hitgrid._results import REWARD, TERMINATED, TRUNCATED, Info, Observations, Results
from hitgrid.options import Options, StrPath


class PlatformerEnv(gymnasium.Env[Observations, SupportsIndex]):
    """One game, on a server of its own. For many, `PlatformerVectorEnv` is far quicker."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 60}  # noqa: RUF012

    def __init__(self, **options: Unpack[Options]) -> None:
        self._client = Client(1, "disabled", options)
        self.observation_space, self.action_space = self._client.spaces()
        self.render_mode = self._client.render_mode
        self.metadata = {**self.metadata, "render_fps": self._client.steps_per_second}

    @property
    def server_pid(self) -> int:
        return self._client.connection.process.pid

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Info]:
        """Starts an episode: with a seed, the same one as that seed gives in TypeScript. There are no options."""
        super().reset(seed=seed)
        return self._observed(self._client.reset([seed], self.np_random))

    def step(self, action: SupportsIndex) -> tuple[Observations, float, bool, bool, Info]:
        """Raises `ResetNeeded` once the episode has ended."""
        client = self._client
        results = client.step_one(action)
        record = results.records[0].tolist()
        info = client.reader.info(record)
        return results.observations()[0], record[REWARD], record[TERMINATED] == 1, record[TRUNCATED] == 1, info

    def render(self) -> Frame | None:  # type: ignore[override]
        """The game as the page draws it, with shape (height, width, 3), if `render_mode` is `rgb_array`."""
        if self.render_mode is None:
            gymnasium.logger.warn("render() gives nothing unless the environment is made with render_mode='rgb_array'")
            return None
        return self._client.render(0)

    def snapshot(self) -> bytes:
        """The whole state, which any environment of the same level can restore, in any process."""
        return self._client.snapshot()[0]

    def restore(self, snapshot: bytes) -> tuple[Observations, Info]:
        """Goes back to a snapshot, and gives the observation and info there."""
        return self._observed(self._client.restore([snapshot]))

    def save_replay(self, path: StrPath) -> None:
        """Saves the episode of the latest step, from its start, for `hitgrid replay` and the page."""
        self._client.save_replay(path, 0)

    def close(self) -> None:
        self._client.connection.close()

    def _observed(self, results: Results) -> tuple[Observations, Info]:
        return results.observations()[0], self._client.reader.info(results.records[0].tolist())
