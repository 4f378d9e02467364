"""Runs, closing, threads and signals. The long runs here take minutes unless they are stopped."""

import gc
import signal
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from binding import SMALL, clv, context, output_of, pocl, start

CASES = ["conversion.int_float", "conversion.long_float"]
LONG = {"level": "exhaustive", "widths": 1}


def test_results_come_one_at_a_time(context):
    begun = []
    context.set_hooks(case_begin=begun.append)
    run = context.run(CASES, **SMALL)
    assert run.case_count == 2 and begun == []
    assert next(run).name == CASES[0] and begun == CASES[:1]
    assert [result.name for result in run] == CASES[1:] and list(run) == []


def test_a_run_keeps_its_context_and_then_lets_go(pocl):
    context = clv.Context()
    watch, run = weakref.ref(context), context.run(CASES, **SMALL)
    handles = context._handle, run._handle
    del context
    gc.collect()
    assert next(run).passed
    del run
    assert watch() is None and not any(handle._pointer for handle in handles)


def test_what_is_closed_says_so(pocl):
    with clv.Context() as context:
        run = context.run(CASES, **SMALL)
    context.close()
    context.cancel()
    assert "closed" in repr(context) and context.device.name in repr(context)
    with pytest.raises(clv.InvalidArgumentError, match="context is closed"):
        context.run(CASES)
    with pytest.raises(clv.InvalidArgumentError, match="closed before the run was over"):
        next(run)


@pytest.mark.parametrize("stop", ["cancel", "close"])
def test_another_thread_runs_meanwhile_and_can_stop_the_run(context, stop):
    has_launched = threading.Event()
    context.set_hooks(progress=lambda progress: has_launched.set() if progress.running else None)

    def meanwhile():
        has_launched.wait()
        try:
            with pytest.raises(clv.BusyError):
                context.test_case("int_float")
            return clv.Context().test_case("int_float", **SMALL)
        finally:
            getattr(context, stop)()

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(meanwhile)
        assert context.test_case("long_double", **LONG).verdict == "cancelled"
        assert other.result().passed


@pytest.mark.parametrize("hooks", ["", "progress=lambda _: None"], ids=["no hook", "a busy hook"])
def test_ctrl_c_stops_a_long_run_and_the_context_goes_on(clverify, hooks):
    process = start(
        clverify,
        f"""
        import signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
        context = clverify.Context({hooks})
        context.test_case("long_double", **{SMALL})
        try:
            threading.Timer(1, print, ["running"]).start()
            list(context.run("conversion.*_double", **{LONG}, batch_size=1))
        except KeyboardInterrupt:
            print("interrupted", context.test_case("int_float", **{SMALL}).verdict)""",
    )
    assert process.stdout.readline() == "running\n"
    process.send_signal(signal.SIGINT)
    assert process.communicate() == ("interrupted pass\n", "")


def test_ctrl_c_leaves_a_driver_that_hangs(clverify):
    script = """
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        context = clverify.Context(progress=lambda progress: print(progress.stage))
        context.test_case("int_rtp_float", level="smoke", widths=1, threads=1)"""
    log = clverify.folder / "log"
    process = start(clverify, script, **clverify.planted("compiler-hang"), CLVERIFY_FAULT_LOG=log)
    while process.poll() is None:
        if log.exists() and "struck" in log.read_text():
            process.send_signal(signal.SIGINT)
        threading.Event().wait(0.5)
    assert process.returncode == -signal.SIGINT and "KeyboardInterrupt" in process.stderr.read()


def test_python_may_exit_with_a_run_open(clverify):
    script = (
        f"run = clverify.Context().run('int_*', **{SMALL}, batch_size=2); print(next(run).passed)"
    )
    assert output_of(clverify, script) == "True\n"
