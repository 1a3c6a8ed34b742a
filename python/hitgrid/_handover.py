"""Runs the server on the caller's core while the caller waits for it.

The two take turns and never work at once. Left alone, Linux wakes each on whichever core is idle, and the wake-ups
and cold caches cost as much as the games do. Elsewhere than on Linux this does nothing.
"""

import contextlib
import ctypes
import os
import sys

if sys.platform == "linux":
    _current_core = ctypes.PyDLL(None).sched_getcpu

    class SharedCore:
        """A context in which the calling thread and the server's main thread keep to the caller's present core."""

        def __init__(self, server: int) -> None:
            self._server = server
            self._server_core: int | None = None
            self._caller_cores: set[int] | None = None

        def __enter__(self) -> None:
            core = _current_core()
            try:
                if core != self._server_core:
                    os.sched_setaffinity(self._server, (core,))
                    self._server_core = core
                # Cores that an interrupt left unrestored are still the caller's own.
                self._caller_cores = self._caller_cores or os.sched_getaffinity(0)
                os.sched_setaffinity(0, (core,))
            except (OSError, ValueError):
                self._caller_cores = None  # This only saves time, so the system is free to refuse.

        def __exit__(self, *_: object) -> None:
            if self._caller_cores:
                os.sched_setaffinity(0, self._caller_cores)
                self._caller_cores = None

        def release(self) -> None:
            """Lets the server run beside the caller again."""
            if self._server_core is not None:
                self._server_core = None
                with contextlib.suppress(OSError):
                    os.sched_setaffinity(self._server, os.sched_getaffinity(0))

else:

    class SharedCore(contextlib.nullcontext[int]):
        def release(self) -> None:
            pass
