"""The keyword arguments that every kind of environment takes."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict, cast

from hitgrid.errors import RequestError

StrPath = str | os.PathLike[str]


class Options(TypedDict, total=False):
    level: StrPath | Sequence[StrPath]
    """A shipped level's name or a file's path. Of several, environment `i` plays `level[i % len(level)]`."""
    legend: str | Mapping[str, str]
    """What a level file's characters stand for: `hitgrid`, `vglc`, `mario-ai`, or a tile for each character."""
    persona: str | Mapping[str, float]
    """A persona's name, or the reward for each kind of event."""
    frame_skip: int
    """Sixtieths of a second for which each action is held."""
    max_steps: int | None
    """Steps after which an episode is truncated."""
    actions: Literal["basic", "all"]
    """Eight actions, or every combination of buttons."""
    settings: Mapping[str, float]
    """Changes to the game's settings, such as `{"run_speed": 300}`."""
    render_mode: str | None
    """`rgb_array`, or `None`."""
    render_size: tuple[int, int]
    """The width and height of a frame."""
    command: StrPath | Sequence[StrPath] | None
    """How to run `hitgrid`: a program, its `main.js`, or a list of arguments. Found by itself, unless given."""


_CLIENT_ONLY = ("render_mode", "render_size", "command")


def check_options(options: Options) -> None:
    """Refuses what the server would never see."""
    for name in options:
        if name not in Options.__annotations__:
            raise TypeError(f"Unknown option {name!r}: use one of {', '.join(Options.__annotations__)}")
    if options.get("render_mode") not in (None, "rgb_array"):
        raise RequestError(f"render_mode is {options['render_mode']!r}: it must be 'rgb_array' or None")
    if callable(options.get("persona")):
        raise TypeError("persona must be a name or weights: to compute a reward in Python, use a Gymnasium wrapper")


def server_options(options: Options) -> dict[str, Any]:
    """The options as the `open` request spells them."""
    request: dict[str, Any] = {}
    for name, value in options.items():
        if value is None or name in _CLIENT_ONLY:
            continue
        if name == "level":
            is_list = isinstance(value, Iterable) and not isinstance(value, str)
            request["levels"] = [_level(level) for level in (cast(Iterable[object], value) if is_list else [value])]
        elif isinstance(value, Mapping):
            request[name] = {key if name == "legend" else camel_case(key): item for key, item in value.items()}
        else:
            request[camel_case(name)] = value
    return request


def python_spelling(message: str, request: Mapping[str, Any]) -> str:
    """The server's refusal of a request, with the request's names as the caller wrote them."""
    names = {name: snake_case(name) for name in request} | {"count": "num_envs"}
    for group in ("persona", "settings"):
        if isinstance(request.get(group), Mapping):
            names |= {name: snake_case(name) for name in request[group]}
    return re.sub(r"(?<![\w/\\])\w+(?![\w/\\.])", lambda match: names.get(match[0], match[0]), message)


def _level(level: object) -> str:
    """A path stays right when the working directory changes, and a `Path` is never taken for a name."""
    if not isinstance(level, str | os.PathLike):
        raise TypeError(f"level is {level!r}: it must be a shipped level's name, a path, or a list of those")
    return level if isinstance(level, str) and not os.path.isfile(level) else os.path.abspath(level)


def camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name)


def snake_case(name: str) -> str:
    return re.sub(r"[A-Z]", lambda match: f"_{match[0].lower()}", name)
