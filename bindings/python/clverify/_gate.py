"""Makes the long calls into the library, and brings their callbacks' exceptions to the caller.

Python handles a signal only while the main thread runs Python, and ctypes drops an exception that
leaves a callback. So the main thread lends its call to another thread, and waits where a signal
can reach it; the hooks are sent back to it. Any other thread makes its call itself.
"""

from __future__ import annotations

import os
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Callable, TypeVar

from ._errors import BusyError
from ._fork import claim_driver, refuse_fork

T = TypeVar("T")
Job = Callable[[], Any]

# A signal that the kernel gives to one of the driver's threads does not wake the main one.
_POLL_SECONDS = 0.05


class _Call:
    def __init__(self) -> None:
        self.value: Any = None
        self.error: BaseException | None = None
        self.is_lent = threading.current_thread() is threading.main_thread()
        self.is_done = False
        self.jobs: SimpleQueue[Job | None] = SimpleQueue()  # None: the call has returned
        self.replies: SimpleQueue[Any] = SimpleQueue()


class Gate:
    """Lets one call at a time into a context."""

    def __init__(
        self, cancel: Callable[[], None] = lambda: None, *, isolated: bool = False
    ) -> None:
        self._isolated = isolated
        self._process = os.getpid()
        self._cancel = cancel
        self._lock = threading.Lock()
        self._current: _Call | None = None

    def call(self, work: Callable[[], T]) -> T:
        if self._process != os.getpid():
            refuse_fork()
        if not self._isolated:
            claim_driver()
        call = _Call()
        if call.is_lent:
            self._lend(call, work)
        else:
            self._make(call, work)
        if isinstance(call.error, StopIteration):  # it would pass for the end of a run
            raise RuntimeError("a callback raised StopIteration") from call.error
        if call.error is not None:
            raise call.error
        value: T = call.value
        return value

    def has_failed(self) -> bool:
        """Whether the call in progress was interrupted, or a callback has raised."""
        return self._current is not None and self._current.error is not None

    def run_hook(self, job: Job, stop: Any) -> Any:
        """Runs the job on the caller's thread. Gives `stop` once anything has raised."""
        call = self._current
        if call is None or not call.is_lent or call.error is not None:
            return self.run_here(job, stop)
        call.jobs.put(job)
        reply = call.replies.get()
        return stop if reply is call else reply

    def run_here(self, job: Job, stop: Any) -> Any:
        """Likewise, on whichever of the library's threads this is."""
        call = self._current
        if call is None:
            return job()
        try:
            return job() if call.error is None else stop
        except BaseException as error:
            self._fail(call, error)
            return stop

    def _fail(self, call: _Call, error: BaseException) -> None:
        if call.error is None:
            call.error = error
        if self._current is call:
            self._cancel()

    def _make(self, call: _Call, work: Job) -> None:
        try:
            if not self._lock.acquire(blocking=False):
                raise BusyError(
                    "the context is serving another call; a hook or a second thread needs a "
                    "context of its own"
                )
            try:
                self._current = call
                if call.error is None:
                    call.value = work()
            finally:
                self._current = None
                self._lock.release()
        except BaseException as error:
            self._fail(call, error)
        call.is_done = True
        call.jobs.put(None)

    def _lend(self, call: _Call, work: Job) -> None:
        thread = threading.Thread(None, self._make, "clverify", (call, work), daemon=True)
        try:
            thread.start()
            while not call.is_done:
                if job := self._next_job(call):
                    call.replies.put(job())
        except BaseException as error:
            if call.error is None or not isinstance(error, Exception):
                call.error = error
            call.replies.put(call)
            # A cancellation does not reach a call that has yet to begin, so it is repeated.
            # A second Ctrl-C leaves this loop, and the thread to a driver that hangs.
            while thread.ident is not None and not call.is_done:
                self._fail(call, error)
                self._next_job(call)

    @staticmethod
    def _next_job(call: _Call) -> Job | None:
        with suppress(Empty):
            return call.jobs.get(timeout=_POLL_SECONDS)
        return None
