"""A driver's threads and locks do not survive a fork, so a child that called it would hang."""

from __future__ import annotations

import os

from ._errors import NotSupportedError

_driver_process: int | None = None


def is_forked() -> bool:
    return _driver_process not in (None, os.getpid())


def claim_driver() -> None:
    """Called before anything that may reach the driver."""
    global _driver_process
    if is_forked():
        raise NotSupportedError(
            "this process was forked after its parent had used OpenCL, and a driver does not "
            'survive a fork; start it by "spawn", as with multiprocessing.get_context("spawn")'
        )
    _driver_process = os.getpid()
