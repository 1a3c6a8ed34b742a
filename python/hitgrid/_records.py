"""Reads the server's records, as it described them, into infos."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hitgrid.options import snake_case

Info = dict[str, Any]

REWARD, TERMINATED, TRUNCATED = range(3)
_INFO_AT = 3
_SCALARS: dict[str, type] = {"float": float, "integer": int, "boolean": bool}

_ReadColumn = Callable[[NDArray[np.float64]], NDArray[Any]]


class RecordReader:
    def __init__(self, description: dict[str, Any]) -> None:
        fields = description["info"]
        self._names = [snake_case(field["name"]) for field in fields]
        self._parts = [snake_case(name) for name in description["rewardParts"]]
        self._parts_at = _INFO_AT + len(fields)
        self.length = self._parts_at + len(self._parts)
        converted = [(name, field["type"]) for name, field in zip(self._names, fields, strict=True)]
        converted = [(name, kind) for name, kind in converted if kind != "float"]
        self._value_readers = [(name, _value_reader(kind)) for name, kind in converted]
        self._column_readers = [(name, _column_reader(kind)) for name, kind in converted]
        self._mask_names = [f"_{name}" for name in (*self._names, "reward_parts")]
        self._part_mask_names = [f"_{name}" for name in self._parts]

    def info(self, record: list[float]) -> Info:
        """One environment's info."""
        info: Info = dict(zip(self._names, record[_INFO_AT:], strict=False))
        for name, read in self._value_readers:
            info[name] = read(info[name])
        info["reward_parts"] = dict(zip(self._parts, record[self._parts_at :], strict=False))
        return info

    def batched_info(self, records: NDArray[np.float64], present: NDArray[np.bool_] | bool = True) -> Info:
        """An info as Gymnasium batches them: an array for each key, and under `_key` which entries are present."""
        columns = records.T.copy()
        masks = np.empty((len(self._mask_names) + len(self._parts), len(records)), np.bool_)
        masks[:] = present
        info: Info = dict(zip(self._names, columns[_INFO_AT:], strict=False))
        for name, read in self._column_readers:
            info[name] = read(info[name])
        info.update(zip(self._mask_names, masks, strict=False))
        parts = info["reward_parts"] = dict(zip(self._parts, columns[self._parts_at :], strict=False))
        parts.update(zip(self._part_mask_names, masks[len(self._mask_names) :], strict=False))
        return info


def _value_reader(kind: str | list[str | None]) -> Callable[[float], Any]:
    # A float that is a whole number finds the key that it equals.
    return _SCALARS[kind] if isinstance(kind, str) else dict[float, Any](enumerate(kind)).__getitem__


def _column_reader(kind: str | list[str | None]) -> _ReadColumn:
    if isinstance(kind, str):
        dtype = np.dtype(_SCALARS[kind])
        return lambda column: column.astype(dtype)
    choices = np.array(kind, object)
    return lambda column: choices.take(column.astype(np.intp))
