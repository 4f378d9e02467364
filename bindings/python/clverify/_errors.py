"""An exception says that a call could not run. What the driver did is in a Result."""

from __future__ import annotations


class Error(Exception):
    """The base of this package's exceptions."""

    status: int | None = None
    """The clv_status that it stands for."""


class LibraryError(Error, OSError):
    """libclverify could not be loaded."""


class InvalidArgumentError(Error, ValueError):
    """A bad argument."""

    status = -1


class NotSupportedError(Error):
    """Beyond this release of the library, or this device."""

    status = -2


class OpenCLError(Error):
    """An OpenCL call failed."""

    status = -3


class OutOfMemoryError(Error, MemoryError):
    """The host or the device ran out of memory or resources."""

    status = -4


class NoDeviceError(Error):
    """No driver, or no such device."""

    status = -5


class BusyError(Error):
    """The context is in use by another thread, or by a hook's caller."""

    status = -6


class CancelledError(Error):
    """Stopped by a hook or by Context.cancel()."""

    status = -7


class BuildError(Error):
    """The driver refused to build a program."""

    status = -8


class FileError(Error, OSError):
    """A file could not be read or written, or what it holds is refused."""

    status = -9


BY_STATUS = {kind.status: kind for kind in Error.__subclasses__() if kind.status}
