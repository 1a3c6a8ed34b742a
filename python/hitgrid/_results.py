"""Reads the server's records, as it described them, into infos."""

from collections.abc import Callable, Iterable
from itertools import repeat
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

    def infos(self, records: NDArray[np.float64]) -> list[Info]:
        """`info` for each record, converted by the column, which is quicker."""
        columns = self._columns(records.T)
        parts = _dicts(self._parts, records[:, self._parts_at :].tolist())
        rows = zip(*(column.tolist() for column in columns.values()), parts, strict=True)
        return _dicts([*columns, "reward_parts"], rows)

    def batched_info(self, records: NDArray[np.float64], present: NDArray[np.bool_] | None = None) -> Info:
        """An info as Gymnasium batches them: an array for each key, and under `_key` which entries are present.

        With `present`, there are records for those entries alone. The others are 0 or `None`.
        """
        if present is None:
            columns = records.T.copy()
        else:
            columns = np.zeros((self.length, len(present)))
            columns[:, present] = records.T
        masks = np.ones((len(self._mask_names) + len(self._parts), columns.shape[1]), np.bool_)
        info = self._columns(columns)
        if present is not None:
            masks &= present
            for column in info.values():
                if column.dtype == object:
                    column[~present] = None
        info.update(zip(self._mask_names, masks, strict=False))
        parts = info["reward_parts"] = dict(zip(self._parts, columns[self._parts_at :], strict=False))
        parts.update(zip(self._part_mask_names, masks[len(self._mask_names) :], strict=False))
        return info

    def _columns(self, columns: NDArray[np.float64]) -> Info:
        info: Info = dict(zip(self._names, columns[_INFO_AT:], strict=False))
        for name, read in self._column_readers:
            info[name] = read(info[name])
        return info


def _dicts(keys: list[str], rows: Iterable[Iterable[Any]]) -> list[Info]:
    return list(map(dict, map(zip, repeat(keys), rows)))


def _value_reader(kind: str | list[str | None]) -> Callable[[float], Any]:
    # A float that is a whole number finds the key that it equals.
    return _SCALARS[kind] if isinstance(kind, str) else dict[float, Any](enumerate(kind)).__getitem__


def _column_reader(kind: str | list[str | None]) -> _ReadColumn:
    if isinstance(kind, str):
        dtype = np.dtype(_SCALARS[kind])
        return lambda column: column.astype(dtype)
    choices = np.array(kind, object)
    return lambda column: choices.take(column.astype(np.intp))
