"""A driver's threads and locks do not survive a fork, so a child that called it would hang."""

from __future__ import annotations

import os
from typing import NoReturn

from ._errors import NotSupportedError

_driver_process: int | None = None


def refuse_fork() -> NoReturn:
    raise NotSupportedError(
        "this process was forked after its parent had used OpenCL, and neither a driver nor a "
        'context survives a fork; start it by "spawn", as with '
        'multiprocessing.get_context("spawn"), or make an isolated context in it'
    )


def claim_driver() -> None:
    """Called before anything that may reach a driver in this process."""
    global _driver_process
    if _driver_process not in (None, os.getpid()):
        refuse_fork()
    _driver_process = os.getpid()
