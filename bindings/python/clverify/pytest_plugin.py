"""Gives pytest a context, and a test for each matching case.

@pytest.mark.clverify("conversion.int_*_float", level="quick")
def test_conversions(clverify_case):
    clverify_case.verify()
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Callable, cast

import pytest

from ._arguments import listed
from ._catalogue import cases
from ._constants import LEVEL
from ._context import Context
from ._custom import Custom
from ._errors import Error
from ._options import Options, c_options
from ._result import Result
from ._run import Run


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("clverify", "verifying an OpenCL driver").addoption
    add("--clverify-device", metavar="DEVICE", help="an index, a type or part of a name")
    add("--clverify-opencl-library", metavar="PATH", help="a driver to load without the ICD loader")
    add("--clverify-level", choices=list(LEVEL.numbers), help="in place of each marker's level")
    add("--clverify-seed", metavar="N", type=int, help="in place of each marker's seed")
    add("--clverify-baseline", metavar="FILE", help="the known failures, which become xfails")
    add("--clverify-flakes", metavar="FILE", help="regular expressions for cases that may fail")
    add("--clverify-timeout", metavar="SECONDS", type=float, help="without progress; 0: no limit")
    add("--clverify-in-process", action="store_true", help="load the driver in pytest's process")
    add(
        "--clverify-waive",
        metavar="RULE[:PATTERN]",
        action="append",
        default=[],
        help="a waiver to add to each marker's; may be repeated",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "clverify(*patterns, **options): run once for each matching clverify_case"
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "clverify_case" not in metafunc.fixturenames:
        return
    marker = metafunc.definition.get_closest_marker("clverify")
    test = metafunc.definition.name
    if marker is None:
        pytest.fail(f"{test} uses clverify_case, so it needs @pytest.mark.clverify", pytrace=False)
    try:
        customs = [given for given in marker.args if isinstance(given, Custom)]
        patterns = [given for given in marker.args if not isinstance(given, Custom)]
        chosen = [*(cases(patterns) if patterns or not customs else []), *customs]
        c_options(_options(metafunc.definition))
    except (Error, TypeError) as error:
        raise pytest.fail.Exception(f"{test}: {error}", pytrace=False) from None
    metafunc.parametrize("clverify_case", chosen, indirect=True, ids=_name_of)


def _name_of(case: str | Custom) -> str:
    return f"custom.{case.name}" if isinstance(case, Custom) else case


def _options(item: pytest.Item) -> Options:
    marker = item.get_closest_marker("clverify")
    options: dict[str, Any] = dict(marker.kwargs) if marker else {}
    for name in ("level", "seed"):
        if (given := item.config.getoption(f"clverify_{name}")) is not None:
            options[name] = given
    for name in ("baseline", "flakes"):  # a test may have changed the working folder
        if given := item.config.getoption(f"clverify_{name}"):
            options[name] = item.config.invocation_params.dir / given
    options["waivers"] = listed(options.get("waivers")) + item.config.getoption("clverify_waive")
    return cast(Options, options)


def _case_name(item: pytest.Item) -> str | None:
    """None for any test but that of one of the library's own cases."""
    case = item.callspec.params.get("clverify_case") if hasattr(item, "callspec") else None
    return case if isinstance(case, str) else None


class _SharedRun:
    """Serves consecutive tests from one run, so that their cases share programs."""

    def __init__(self, session: pytest.Session) -> None:
        # A worker of pytest-xdist does not know which tests it will get.
        self._items = [] if hasattr(session.config, "workerinput") else session.items
        self._places = {item: place for place, item in enumerate(self._items)}
        self._run: Run | None = None
        self._context: Context | None = None
        self._coming: list[pytest.Item] = []
        self._is_spent = False

    def result(self, context: Context, item: pytest.Item) -> Result:
        if self._context is not context or self._coming[:1] != [item]:
            self._plan(context, item)
        coming, self._coming = self._coming[1:], []  # an exception ends the run
        assert self._run is not None
        self._is_spent = False
        result = next(self._run)
        self._is_spent = not coming
        # After these the run may be over, so the next test starts another.
        if result.verdict != "cancelled" and not _options(item).get("stop_at_failure"):
            self._coming = coming
        return result

    def close(self) -> None:
        if self._run is not None:
            self._run.close()

    def close_device(self) -> None:
        """After the last test, where a crash would otherwise go unseen."""
        for result in (
            self._run
            if self._run is not None and self._is_spent and not self._run._handle.is_closed
            else ()
        ):
            if not result.is_accepted:
                pytest.fail(result.to_text(), pytrace=False)

    def _plan(self, context: Context, first: pytest.Item) -> None:
        self.close()
        options, order = _options(first), {name: i for i, name in enumerate(cases())}
        coming, names = [first], [_case_name(first) or ""]
        for item in self._items[self._places.get(first, len(self._items)) + 1 :]:
            name = _case_name(item)
            if not name or order[name] <= order[names[-1]] or _options(item) != options:
                break
            coming.append(item)
            names.append(name)
        self._run = context.run(names, **cast(Options, {**options, "close_device": True}))
        self._context, self._coming = context, coming


class Case:
    """The value of the fixture clverify_case."""

    def __init__(self, name: str, item: pytest.Item, run: Callable[[], Result]) -> None:
        self.name = name
        self._item = item
        self._run = run

    def run(self) -> Result:
        """Runs the case. Skips the test if the case is skipped."""
        __tracebackhide__ = True
        result = self._run()
        if result.skipped and result.is_accepted:
            pytest.skip(result.message)
        return result

    def verify(self) -> Result:
        """Also skips a case with nothing to judge, and makes a known failure an xfail. Any other
        fails the test unless it passed."""
        __tracebackhide__ = True
        result = self.run()
        if not result.is_accepted:
            if result.mismatches and (reproducer := result.mismatches[0].reproducer):
                self._item.user_properties.append(("reproducer", reproducer))
            pytest.fail("\n".join(filter(None, [str(result), result.surprise])), pytrace=False)
        if result.final_status == "known":
            pytest.xfail(str(result).splitlines()[0])
        if result.verdict == "unjudged":
            pytest.skip(f"unjudged: {result.message}")
        return result

    def __repr__(self) -> str:
        return f"<Case {self.name}>"


@pytest.fixture(scope="session")
def clverify_context(pytestconfig: pytest.Config) -> Iterator[Context]:
    """The device under test, isolated. Override it to bring hooks, or a context of your own."""
    device = pytestconfig.getoption("clverify_device")
    opencl_library = pytestconfig.getoption("clverify_opencl_library")
    isolated = not pytestconfig.getoption("clverify_in_process")
    timeout = pytestconfig.getoption("clverify_timeout")
    try:
        context = Context(device, opencl_library=opencl_library, isolated=isolated, timeout=timeout)
    except Error as error:
        raise pytest.fail.Exception(f"clverify: {error}", pytrace=False) from None
    with context:
        yield context


@pytest.fixture
def clverify_options(request: pytest.FixtureRequest) -> Options:
    """The options from the marker, if there is one, and from the command line."""
    return _options(request.node)


@pytest.fixture(scope="session")
def _clverify_shared_run(request: pytest.FixtureRequest) -> Iterator[_SharedRun]:
    shared = _SharedRun(request.session)
    yield shared
    shared.close_device()
    shared.close()


@pytest.fixture
def clverify_case(
    request: pytest.FixtureRequest, clverify_context: Context, _clverify_shared_run: _SharedRun
) -> Case:
    """Each case that the marker's patterns match, in turn."""
    case, item = request.param, request.node

    def run() -> Result:
        if isinstance(case, Custom):
            return clverify_context.test_custom(case, **_options(item))
        return _clverify_shared_run.result(clverify_context, item)

    return Case(_name_of(case), item, run)
