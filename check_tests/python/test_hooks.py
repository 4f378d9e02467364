"""Hooks, and the exceptions that they raise."""

import dataclasses
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from binding import SMALL, clv, context, pocl, round_to_zero

HOOKS = list(clv.Hooks.__annotations__)
CASES = ["conversion.int_sat_rte_float", "conversion.long_sat_rte_float"]
WAIVER = "value:long_*"  # its note is something to log


@pytest.fixture(params=["main thread", "another thread"])
def call(request):
    """The package calls the library in one way from the main thread, and in another elsewhere."""
    with ThreadPoolExecutor(1) as pool:
        if request.param == "main thread":
            yield lambda function: function()
        else:
            yield lambda function: pool.submit(function).result()


def test_every_hook_runs_on_the_callers_thread(pocl, call):
    seen, threads = {name: [] for name in HOOKS}, set()

    def recorder(name):
        def hook(*arguments):
            seen[name].append(arguments)
            threads.add(threading.get_ident())
            return round_to_zero(*arguments) if name == "edit_program" else None

        return hook

    context = clv.Context(**{name: recorder(name) for name in HOOKS})
    results = call(lambda: list(context.run(CASES, waivers=WAIVER, **SMALL)))
    assert threads == {call(threading.get_ident)}
    assert seen["case_begin"] == [(name,) for name in CASES]
    assert seen["case_end"] == [(result,) for result in results]
    assert seen["mismatch"] == [(r.name, m) for r in results for m in r.mismatches] != []
    assert ("info", f"{CASES[1]}: {results[1].notes[0]}") in seen["log"]
    (first,), (last,) = seen["progress"][0], seen["progress"][-1]
    assert (first.stage, first.building, first.running) == ("build", tuple(CASES), None)
    assert (last.stage, last.running, last.cases_done, last.case_count) == (
        "launch",
        CASES[1],
        1,
        2,
    )
    program, error, _log = seen["program_built"][0]
    assert program.cases == tuple(CASES) and "_rtz(" in program.source
    assert program.built and not program.was_supplied and error is None


@pytest.mark.parametrize("name", HOOKS)
def test_an_exception_ends_the_run_and_reaches_the_caller(context, call, name, capfd):
    calls = []

    def hook(*_):
        calls.append(name)
        raise KeyError(name)

    context.set_hooks(**{"edit_program": round_to_zero, name: hook})
    run = context.run(CASES, waivers=WAIVER, **SMALL)
    with pytest.raises(KeyError, match=name) as caught:
        call(lambda: list(run))
    assert calls == [name] and caught.traceback[-1].name == "hook"
    assert list(run) == [] and capfd.readouterr().err == ""
    context.set_hooks()
    assert context.test_case("int_float", **SMALL).passed


def test_stop_iteration_in_a_hook_does_not_pass_for_the_end(context):
    context.set_hooks(case_begin=lambda _: next(iter([])))
    with pytest.raises(RuntimeError, match="StopIteration"):
        list(context.run(CASES, **SMALL))


@pytest.mark.parametrize("name", ["progress", "program_built"])
def test_a_hook_cancels_by_returning_true(context, name):
    context.set_hooks(**{name: lambda *_: True})
    assert [result.verdict for result in context.run(CASES, **SMALL)] == ["cancelled"]


def test_a_hook_may_cancel_or_close_its_context_but_not_use_it(context, call):
    context.set_hooks(case_begin=lambda _: context.test_case("int_float"))
    with pytest.raises(clv.BusyError):
        call(lambda: context.test_case("int_float", **SMALL))
    for stop in (context.cancel, context.close):
        context.set_hooks(case_begin=lambda _, stop=stop: stop())
        assert call(lambda: context.test_case("int_float", **SMALL)).verdict == "cancelled"


def test_edited_build_options_reach_the_compiler(context):
    errors = []

    def edit(program):
        source = "#ifdef REFUSE\n#error refused\n#endif\n" + program.source
        return dataclasses.replace(program, source=source, build_options="-DREFUSE")

    context.set_hooks(
        edit_program=edit,
        program_built=lambda program, error, log: errors.append(error),
    )
    assert not context.test_case("int_float", **SMALL).passed
    assert errors and all(isinstance(e, clv.BuildError) and "refused" in str(e) for e in errors)


def test_a_bad_hook_is_named(context):
    with pytest.raises(TypeError, match="no hook 'on_log'"):
        context.set_hooks(on_log=print)
    with pytest.raises(TypeError, match="log must be callable"):
        context.set_hooks(log="file")
    for name in ("edit_program", "supply_program"):
        context.set_hooks(**{name: lambda _: 1.5})
        with pytest.raises(TypeError, match=name):
            context.test_case("int_float", **SMALL)
