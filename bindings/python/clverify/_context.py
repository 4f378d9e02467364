"""One device under test."""

from __future__ import annotations

import functools
import importlib
import weakref
from contextlib import suppress
from ctypes import Structure, c_void_p, pointer
from typing import TYPE_CHECKING, Any, Callable, TypeVar

from ._arguments import Patterns, address, chars, strings, unsigned
from ._catalogue import cases_in
from ._custom import Custom, c_custom
from ._devices import Address, Device, LibraryPath, LookUp, copy_device, entry_points, isolate
from ._errors import InvalidArgumentError
from ._families import SingleCalls
from ._fuzz import Fuzz
from ._gate import Gate
from ._handle import Handle
from ._hooks import Hooks, c_hooks
from ._library import library, plain, test_function
from ._options import Options, c_options
from ._result import Result, take_result
from ._run import Run

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")


def _device_choice(device: Device | int | str | None) -> bytes | None:
    if device is None:
        return None
    if isinstance(device, str):
        return chars(device, "device")
    index = device.index if isinstance(device, Device) else device
    return b"%d" % unsigned(index, "the device's index")


def _cancel(handle: Handle) -> None:
    if handle.is_parents:
        return
    with suppress(InvalidArgumentError), handle.use() as context:
        library().clv_cancel(context)


def _pyopencl_address(value: Any, kind: str) -> int:
    if not isinstance(value, getattr(importlib.import_module("pyopencl"), kind)):
        raise TypeError(f"a pyopencl.{kind} is needed, not {value!r}")
    return int(value.int_ptr)


class Context(SingleCalls):
    """One device under test. It serves one call at a time, and gives BusyError to any other.

    `device` is one from devices(), an index, a type ("gpu"), or part of a name. By default it is
    the first GPU or accelerator, else the first device.

    OpenCL's functions are the ICD loader's, unless one of these is given: `opencl_library`, a
    driver's shared library; `dispatch`, the address of a cl_icd_dispatch; `look_up`, which gives a
    function's address by its name.

    `opencl_context`, `opencl_device` and `opencl_queue` are the addresses of the harness's own
    objects, in place of `device`. They are retained, and never changed.

    With `isolated`, the driver is loaded in a worker process alone. Its crash, or `timeout` seconds
    without progress, is then a verdict. `worker_path` names another program to be the worker.
    """

    device: Device

    def __init__(
        self,
        device: Device | int | str | None = None,
        *,
        isolated: bool = False,
        timeout: float | None = None,
        worker_path: LibraryPath = None,
        opencl_library: LibraryPath = None,
        dispatch: Address = None,
        look_up: LookUp | None = None,
        opencl_context: Address = None,
        opencl_device: Address = None,
        opencl_queue: Address = None,
        **hooks: Unpack[Hooks],
    ) -> None:
        lib = library()
        self._handle = Handle(self, lib.clv_context_destroy)
        self._gate = Gate(functools.partial(_cancel, self._handle), isolated=isolated)
        self._runs: weakref.WeakSet[Run | Fuzz] = weakref.WeakSet()
        self._customs: list[Structure] = []  # these two keep the callbacks alive
        self._hooks = c_hooks(self._gate, hooks)
        options = entry_points(self._gate, opencl_library, dispatch, look_up)
        if isolated:
            isolate(options, self._gate, timeout, worker_path)
        elif timeout is not None or worker_path is not None:
            raise InvalidArgumentError("timeout and worker_path need isolated=True")
        options.device = _device_choice(device)
        options.hooks = pointer(self._hooks)
        options.opencl_context = address(opencl_context, "opencl_context")
        options.opencl_device = address(opencl_device, "opencl_device")
        options.opencl_queue = address(opencl_queue, "opencl_queue")

        def create(context: c_void_p) -> Device:
            lib.clv_context_create(context, options)
            return copy_device(lib.clv_context_device(context).contents)

        self.device = self._call(create)

    @classmethod
    def from_pyopencl(
        cls, context: object, device: object = None, queue: object = None, **hooks: Unpack[Hooks]
    ) -> Context:
        """Adopts a PyOpenCL context. One of several devices needs a `device` or a `queue`."""
        return cls(
            opencl_context=_pyopencl_address(context, "Context"),
            opencl_device=None if device is None else _pyopencl_address(device, "Device"),
            opencl_queue=None if queue is None else _pyopencl_address(queue, "CommandQueue"),
            **hooks,
        )

    def run(self, patterns: Patterns = None, **options: Unpack[Options]) -> Run:
        """Plans the matching cases, which run as they are iterated over. Much faster than a call a
        case: cases share programs, and later programs build while earlier ones run."""
        run = Run(self, strings(patterns, "patterns"), c_options(options))
        self._runs.add(run)
        return run

    def fuzz(self, patterns: Patterns = None, **options: Unpack[Options]) -> Fuzz:
        """Tries fresh random kernels in the background, for `time` or until it is closed. A pattern
        is a mode, or matches cases of the family "random". The context must be isolated."""
        fuzz = Fuzz(self, strings(patterns, "patterns"), c_options(options))
        self._runs.add(fuzz)
        return fuzz

    def cases(self, patterns: Patterns = None) -> list[str]:
        """Like clverify.cases(), with this context's custom cases too."""
        return self._call(lambda context: cases_in(context, patterns))

    def test_case(self, name: str, **options: Unpack[Options]) -> Result:
        """Verifies one case by its name."""
        return self._verify(library().clv_test_case, chars(name, "name"), options)

    def test_custom(self, custom: Custom, **options: Unpack[Options]) -> Result:
        """Verifies a custom case once, and does not register it."""
        return self._test(c_custom(self._gate, custom), options)

    def add_custom(self, custom: Custom) -> None:
        """Adds the case to this context's catalogue, as "custom.NAME", for its later runs."""
        made = c_custom(self._gate, custom)

        def add(context: c_void_p) -> None:
            library().clv_context_add_custom(context, made)
            self._customs.append(made)

        self._call(add)

    def set_hooks(self, **hooks: Unpack[Hooks]) -> None:
        """Replaces all the hooks, in open runs too."""
        made = c_hooks(self._gate, hooks)

        def replace(context: c_void_p) -> None:
            library().clv_context_set_hooks(context, made)
            self._hooks = made

        self._call(replace)

    def cancel(self) -> None:
        """Stops the open runs, and the call in progress, with the verdict "cancelled". Later ones
        are not affected. Safe in any thread, in a hook and in a signal handler."""
        _cancel(self._handle)

    def close(self) -> None:
        """Cancels any call in progress, closes the open runs, and lets go of the device."""
        self.cancel()
        for run in list(self._runs):
            run._handle.close()
        self._handle.close()

    def __enter__(self) -> Context:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        name = plain(self.device.name) if hasattr(self, "device") else "no device"
        return f"<Context on {name}{', closed' * self._handle.is_closed}>"

    def _call(self, work: Callable[[c_void_p], T]) -> T:
        def with_context() -> T:
            with self._handle.use() as context:
                return work(context)

        return self._gate.call(with_context)

    def _test(self, what: Structure, options: Options) -> Result:
        return self._verify(getattr(library(), test_function(type(what))), what, options)

    def _verify(self, function: Callable[..., None], what: object, options: Options) -> Result:
        made = c_options(options)

        def test(context: c_void_p) -> Result:
            result = c_void_p()
            function(context, what, made, result)
            return take_result(result.value or 0)

        return self._call(test)
