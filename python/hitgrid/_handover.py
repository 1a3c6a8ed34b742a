"""Makes the turns between a caller and its server cheap on Linux. Elsewhere this does nothing.

The two never work at once. Left alone, Linux wakes each on whichever core is idle, and the wake-ups and cold caches
cost as much as the games do. So the server runs on the caller's core while the caller waits for it.
"""

import contextlib
import ctypes
import os
import select
import sys

if sys.platform == "linux":
    _current_core = ctypes.PyDLL(None).sched_getcpu

    class Handover:
        """All this only saves time, so the system is free to refuse. It makes `replies` non-blocking: see `wait`."""

        def __init__(self, server: int, replies: int) -> None:
            self._server = server
            self._core: int | None = None
            self._caller_cores: set[int] | None = None
            self._poll = select.poll()
            self._poll.register(replies, select.POLLIN)
            os.set_blocking(replies, False)

        def follow(self) -> None:
            """Keeps the server's main thread to the caller's present core."""
            core = _current_core()
            if core != self._core:
                self._core = core
                with contextlib.suppress(OSError, ValueError):
                    os.sched_setaffinity(self._server, (core,))

        def wait(self) -> None:
            """Sleeps until there is something to read, and wakes on the server's core.

            A short request needs none of this as a rule: the server has answered before the caller runs again.
            """
            try:
                if self._core is not None:
                    # Cores that an interrupt left unrestored are still the caller's own.
                    self._caller_cores = self._caller_cores or os.sched_getaffinity(0)
                    with contextlib.suppress(OSError, ValueError):
                        os.sched_setaffinity(0, (self._core,))
                self._poll.poll()
            finally:
                if self._caller_cores:
                    with contextlib.suppress(OSError):
                        os.sched_setaffinity(0, self._caller_cores)
                    self._caller_cores = None

        def release(self) -> None:
            """Lets the server run beside the caller again."""
            if self._core is not None:
                self._core = None
                with contextlib.suppress(OSError):
                    os.sched_setaffinity(self._server, os.sched_getaffinity(0))

else:

    class Handover:
        def __init__(self, server: int, replies: int) -> None:
            pass

        def follow(self) -> None:
            pass

        wait = release = follow
