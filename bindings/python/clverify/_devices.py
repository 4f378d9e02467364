"""The OpenCL devices, and where OpenCL's functions come from."""

from __future__ import annotations

import math
import os
from ctypes import c_void_p, sizeof
from dataclasses import dataclass
from typing import Any, Callable, Union

from ._arguments import address, path_chars
from ._constants import DEVICE_TYPES, NO_INDEX, NO_TIMEOUT
from ._errors import InvalidArgumentError, LibraryError
from ._gate import Gate
from ._library import library, new, plain, text
from ._record import Record
from ._structs import clv_context_options, clv_device_info, field_type

LibraryPath = Union[str, "os.PathLike[str]", None]
Address = Union[int, c_void_p, None]
LookUp = Callable[[str], Address]


@dataclass(frozen=True, repr=False)
class Device(Record):
    """What a device claims. Versions are 100 * major + 10 * minor, and sizes are in bytes."""

    index: int | None
    """In the list from devices(); None for a device that the harness gave."""
    platform_index: int | None
    name: str
    vendor: str
    platform: str
    version: str
    driver_version: str
    types: tuple[str, ...]
    """Some of "default", "cpu", "gpu", "accelerator" and "custom"."""
    opencl_version: int
    language_version: int
    embedded: bool
    has_compiler: bool
    has_long: bool
    has_half: bool
    has_double: bool
    shares_memory: bool
    compute_units: int
    clock_mhz: int
    half_config: int
    float_config: int
    double_config: int
    global_memory: int
    local_memory: int
    max_allocation: int
    max_work_group: int
    extensions: tuple[str, ...]
    failure: str | None = None
    """Why the device, or its platform, cannot be read. Its other fields may then be empty."""

    def __repr__(self) -> str:
        index = "" if self.index is None else f" {self.index}"
        story = self.failure or f"{self.name} ({self.platform}, driver {self.driver_version})"
        return f"<Device{index}: {plain(story)}>"


def copy_device(raw: clv_device_info) -> Device:
    if raw.size < sizeof(raw):
        raise LibraryError("this package needs a newer libclverify")
    return Device._copy(
        raw,
        index=None if raw.index == NO_INDEX else raw.index,
        platform_index=None if raw.platform_index == NO_INDEX else raw.platform_index,
        types=tuple(name for name, bit in DEVICE_TYPES.items() if raw.type & bit),
        extensions=tuple(text(raw.extensions).split()),
        failure=text(raw.failure) or None,
    )


def entry_points(
    gate: Gate, opencl_library: LibraryPath, dispatch: Address, look_up: LookUp | None
) -> clv_context_options:
    options = new(clv_context_options, dispatch=address(dispatch, "dispatch"))
    if opencl_library is not None:
        options.opencl_library = path_chars(opencl_library, "opencl_library")
    if look_up is not None:

        def callback(_user: object, name: bytes) -> Any:
            return gate.run_hook(lambda: address(look_up(text(name)), "a function"), stop=None)

        options.look_up = field_type(clv_context_options, "look_up")(callback)
    return options


def isolate(
    options: clv_context_options, gate: Gate, timeout: float | None, worker_path: LibraryPath
) -> None:
    if timeout is not None and not timeout >= 0:
        raise InvalidArgumentError(f"timeout cannot be {timeout}; give seconds, or 0 for no limit")
    options.isolated = True
    if timeout is not None:
        options.timeout_ms = math.ceil(min(timeout * 1000, NO_TIMEOUT)) or NO_TIMEOUT
    if worker_path is not None:
        options.worker_path = path_chars(worker_path, "worker_path")
    options.should_stop = field_type(clv_context_options, "should_stop")(
        lambda _: gate.has_failed()
    )


def devices(
    *,
    opencl_library: LibraryPath = None,
    dispatch: Address = None,
    look_up: LookUp | None = None,
    isolated: bool = False,
) -> list[Device]:
    """Every device of every platform; NoDeviceError if there is none. See Context()."""
    lib, gate = library(), Gate(isolated=isolated)
    options = entry_points(gate, opencl_library, dispatch, look_up)
    if isolated:
        isolate(options, gate, None, None)

    def work() -> list[Device]:
        listed = c_void_p()
        if not (
            options.opencl_library is not None or options.dispatch or options.look_up or isolated
        ):
            lib.clv_device_list_create(listed)
        else:
            lib.clv_device_list_create_with(listed, options)
        try:
            places = range(lib.clv_device_list_count(listed))
            return [copy_device(lib.clv_device_list_at(listed, i).contents) for i in places]
        finally:
            lib.clv_device_list_destroy(listed)

    return gate.call(work)
