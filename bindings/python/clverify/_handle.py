"""Owns an object of the library's."""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_void_p
from typing import Callable

from ._errors import InvalidArgumentError


class Handle:
    """Any thread may close it at any time; the object is destroyed when its last user is done."""

    def __init__(self, owner: object, destroy: Callable[[c_void_p], None]) -> None:
        self.is_closed = False
        self._kind = type(owner).__name__.lower()
        self._destroy = destroy
        self._pointer = c_void_p()
        self._users = 0
        self._process = os.getpid()
        self._lock = threading.RLock()  # a signal handler or a finaliser may come in on top
        weakref.finalize(owner, self.close)

    @property
    def is_parents(self) -> bool:
        """Whether this process was forked from the one that owns the object."""
        return self._process != os.getpid()

    @contextmanager
    def use(self) -> Iterator[c_void_p]:
        """The first user passes the pointer to a create function, which fills it in."""
        with self._lock:
            if self.is_closed:
                raise InvalidArgumentError(f"the {self._kind} is closed")
            self._users += 1
        try:
            yield self._pointer
        finally:
            with self._lock:
                self._users -= 1
            self._destroy_if_unused()

    def close(self) -> None:
        self.is_closed = True
        self._destroy_if_unused()

    def _destroy_if_unused(self) -> None:
        if self.is_parents:
            return
        with self._lock:
            if not self.is_closed or self._users:
                return
            pointer, self._pointer = self._pointer, c_void_p()
        if pointer:
            self._destroy(pointer)
