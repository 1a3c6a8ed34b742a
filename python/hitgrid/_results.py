"""Reads the server's results, as it described them, into arrays and infos that are the caller's own."""

import math
from collections.abc import Callable
from itertools import groupby, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hitgrid.options import snake_case

Info = dict[str, Any]
Observations = NDArray[np.float32]
Records = NDArray[np.float64]

REWARD, TERMINATED, TRUNCATED = range(3)
_INFO_AT = 3
_SCALARS: dict[str, type] = {"float": float, "integer": int, "boolean": bool}

_FieldType = str | list[str | None]


class Results:
    """Views of one reply: a row for each environment, and then, in `same-step` mode, one for each ended episode."""

    def __init__(self, reader: "Reader", body: NDArray[np.uint8]) -> None:
        scalars, length = reader.scalar_count, reader.observation_length
        size = 4 * (scalars + math.ceil((length - scalars) / 4))
        rows = len(body) // (8 * reader.record_length + size)
        self.body = body
        self.records: Records = np.ndarray((rows, reader.record_length), "<f8", body)
        """The next reply overwrites these."""
        start = self.records.nbytes
        self._all_scalars = scalars == length
        self._unit = reader.cell_unit
        self._scalar_columns = np.s_[:, :scalars]
        self._scalars: Observations = np.ndarray((rows, scalars), "<f4", body, start, (size, 4))
        # Starting inside the scalars puts each cell in its own column, so one call makes the whole array.
        self._cells: NDArray[np.int8] = np.ndarray((rows, length), np.int8, body, start + 3 * scalars, (size, 1))

    def observations(self) -> Observations:
        """A new array."""
        if self._all_scalars:
            return self._scalars.copy()
        observations = self._cells.astype(np.float32)
        observations *= self._unit
        observations[self._scalar_columns] = self._scalars
        return observations


class Reader:
    def __init__(self, description: dict[str, Any]) -> None:
        self.observation_length = len(description["low"])
        self.scalar_count: int = description["scalarCount"]
        self.cell_unit = np.array(description["cellUnit"], np.float32)
        types: list[_FieldType] = [field["type"] for field in description["info"]]
        self._names = [snake_case(field["name"]) for field in description["info"]]
        self._parts = [snake_case(name) for name in description["rewardParts"]]
        self._parts_at = _INFO_AT + len(types)
        self.record_length = self._parts_at + len(self._parts)
        self._mask_names = [f"_{name}" for name in (*self._names, "reward_parts")]
        self._part_mask_names = [f"_{name}" for name in self._parts]
        self._value_readers = [
            (name, _value_reader(kind)) for name, kind in zip(self._names, types, strict=True) if kind != "float"
        ]
        # Neighbouring fields of one type are converted in one call.
        self._run_readers: list[tuple[slice, Callable[[Records], NDArray[Any]]]] = []
        start = _INFO_AT
        for kind, run in groupby(types):
            end = start + len(list(run))
            self._run_readers.append((slice(start, end), _run_reader(kind)))
            start = end

    def info(self, record: list[float]) -> Info:
        """One environment's info."""
        info: Info = dict(zip(self._names, record[_INFO_AT:]))
        for name, read in self._value_readers:
            info[name] = read(info[name])
        info["reward_parts"] = dict(zip(self._parts, record[self._parts_at :]))
        return info

    def infos(self, records: Records, **extras: list[Any]) -> list[Info]:
        """`info` for each record, with one more key for each extra column."""
        columns = records.T
        values = {name: column.tolist() for name, column in zip(self._names, self._fields(columns))}
        parts = _dicts(dict(zip(self._parts, columns[self._parts_at :].tolist())))
        infos = _dicts(values | {"reward_parts": [None] * len(records)} | extras)
        for info, own_parts in zip(infos, parts):
            info["reward_parts"] = own_parts
        return infos

    def batched_info(self, records: Records, present: NDArray[np.bool_] | None = None) -> Info:
        """An info as Gymnasium batches them: an array for each key, and under `_key` which entries are present.

        With `present`, there are records for those entries alone. The others are 0 or `None`.
        """
        if present is None:
            columns = records.T.copy()
        else:
            columns = np.zeros((self.record_length, len(present)))
            columns[:, present] = records.T
        fields = self._fields(columns)
        masks = np.empty((len(self._mask_names) + len(self._parts), columns.shape[1]), np.bool_)
        masks[:] = True if present is None else present
        if present is not None:
            for field in fields:
                if field.dtype == object:
                    field[~present] = None
        unused_masks = iter(masks)
        info: Info = dict(zip(self._names, fields))
        info.update(zip(self._mask_names, unused_masks))
        parts = info["reward_parts"] = dict(zip(self._parts, columns[self._parts_at :]))
        parts.update(zip(self._part_mask_names, unused_masks))
        return info

    def _fields(self, columns: Records) -> list[NDArray[Any]]:
        fields: list[NDArray[Any]] = []
        for run, read in self._run_readers:
            block = read(columns[run])
            fields += [block[row] for row in range(len(block))]
        return fields


def _dicts(columns: dict[str, list[Any]]) -> list[Info]:
    """A dict for each row. Copying one is far quicker than building it, and most columns hold a single value."""
    first = {name: column[0] for name, column in columns.items()}
    count = len(next(iter(columns.values())))
    dicts = list(map(dict.copy, repeat(first, count)))
    for name, column in columns.items():
        if column[-1] != column[0] or column.count(column[0]) < count:
            for one, value in zip(dicts, column):
                one[name] = value
    return dicts


def _value_reader(kind: _FieldType) -> Callable[[float], Any]:
    # A float that is a whole number finds the key that it equals.
    return _SCALARS[kind] if isinstance(kind, str) else dict[float, Any](enumerate(kind)).__getitem__


def _run_reader(kind: _FieldType) -> Callable[[Records], NDArray[Any]]:
    if isinstance(kind, str):
        dtype = np.dtype(_SCALARS[kind])
        return lambda columns: columns.astype(dtype, copy=False)
    choices = np.array(kind, object)
    return lambda columns: choices.take(columns.astype(np.intp))
