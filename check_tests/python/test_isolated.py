"""An isolated context: the driver is in a worker; hooks and references stay in the harness."""

import os
import signal
import threading
import time

import pytest
from binding import SMALL, clv, output_of, pocl, round_to_zero, start  # noqa: F401
from conftest import await_no_process, live_processes

FOUR = "int_rt?_float"
SAME = clv.Custom("same", "x", "int", "int", int)


@pytest.fixture
def isolated(clverify, monkeypatch):
    """Opens contexts whose workers have the given variables."""
    opened = []

    def open_context(variables=None, **keywords):
        monkeypatch.chdir(clverify.folder)
        for name, value in clverify.environment(**(variables or {})).items():
            monkeypatch.setenv(name, value)
        opened.append(clv.Context(isolated=True, **keywords))
        return opened[-1]

    yield open_context
    for context in opened:
        context.close()


def verdicts(results):
    return [result.verdict for result in results]


def test_a_worker_changes_no_result(clverify):
    script = """
        import json
        with clverify.Context(isolated=%s) as context:
            for result in context.run(["int_sat_float", "exp_float", "isnan_half"], level="smoke"):
                print(json.dumps(result.to_dict() | {"seconds": 0}))
                print(result.mismatches, result.breaches)
    """
    apart, within = (output_of(clverify, script % mode, "rusticl") for mode in (True, False))
    assert "sat-nan" in apart and apart == within


@pytest.mark.parametrize("fault", ["kernel-crash", "compiler-abort"])
def test_a_crash_is_a_verdict(clverify, isolated, fault):
    context = isolated(clverify.planted(fault))
    results = list(context.run(FOUR, **SMALL))
    assert verdicts(results) == ["pass", "crash", "pass", "pass"]
    assert results[1].failed and results[1].signal and "int_rtp_float" in results[1].replay
    assert context.test_case("int_rtp_float", **SMALL).verdict == "crash"
    assert context.test_case("int_rte_float", **SMALL).passed


def test_a_hang_is_a_verdict(clverify, isolated):
    context = isolated(clverify.planted("kernel-hang"), timeout=8)
    assert context.test_case("int_rtp_float", **SMALL).verdict == "timeout"


def test_the_hooks_run_in_the_harness_as_without_a_worker(isolated, pocl):  # noqa: F811
    def heard(open_context):
        events = []
        with open_context(
            case_begin=events.append,
            case_end=lambda result: events.append((result.name, result.verdict)),
            mismatch=lambda name, mismatch: events.append((name, mismatch.input)),
            edit_program=round_to_zero,
        ) as context:
            list(context.run("int_rt[ez]_float", **SMALL))
        return events

    events = heard(isolated)
    assert ("conversion.int_rte_float", "fail") in events and len(events) > 4
    assert events == heard(clv.Context)


def test_a_hook_cancels(isolated):
    context = isolated(progress=lambda progress: progress.stage == "launch")
    assert verdicts(context.run(FOUR, **SMALL)) == ["cancelled"]
    context.set_hooks()
    assert context.test_case("int_char", **SMALL).passed


@pytest.mark.parametrize("hook", ["progress", "case_begin", "case_end", "edit_program"])
def test_a_hook_raises(isolated, hook):
    context = isolated(**{hook: lambda *_: 1 / 0})
    with pytest.raises(ZeroDivisionError):
        list(context.run(FOUR, **SMALL))
    context.set_hooks()
    assert context.test_case("int_char", **SMALL).passed


def test_time_in_a_hook_is_not_the_drivers(isolated):
    naps = [10]

    def block(progress):
        if progress.stage == "launch" and naps:
            time.sleep(naps.pop())

    assert isolated().test_case("int_char", **SMALL).passed  # fills the driver's cache
    assert isolated(timeout=8, progress=block).test_case("int_char", **SMALL).passed and not naps


def test_a_custom_case_is_judged_by_the_harness(isolated):
    context, callers = isolated(), set()

    def negated(x):
        callers.add(os.getpid())
        return ~x

    assert context.test_custom(clv.Custom("right", "~x", "int", "int", negated), **SMALL).passed
    assert context.test_custom(clv.Custom("wrong", "-x", "int", "int", negated), **SMALL).failed
    assert callers == {os.getpid()}
    with pytest.raises(ZeroDivisionError):
        context.test_custom(clv.Custom("raises", "x", "int", "int", lambda x: 1 // 0), **SMALL)


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("verify", ["in-place", "readback", "digest"])
def test_answers_that_were_asked_for_ahead_fit_their_inputs(isolated, pocl, threads, verify):  # noqa: F811
    """The slow reference leaves most of each question unanswered."""
    rare_fault = "x + y + (x % 1024 == 77)"
    custom = clv.Custom("sum", rare_fault, ["uint", "uchar"], "uint", lambda x, y: x + y, widths=1)
    options = {"samples": 200_000, "threads": threads, "verify": verify}
    apart, within = (c.test_custom(custom, **options) for c in (isolated(), clv.Context()))
    assert 100 < apart.mismatch_count == within.mismatch_count < 1000


def test_a_new_worker_knows_the_custom_cases(clverify, isolated):
    context = isolated(clverify.planted("kernel-crash"))
    context.add_custom(SAME)
    assert verdicts(context.run(["int_rtp_float", "custom"], **SMALL)) == ["crash", "pass"]


@pytest.mark.parametrize(
    "keywords",
    [
        {"opencl_context": 8},
        {"opencl_queue": 8},
        {"dispatch": 8},
        {"look_up": lambda name: None},
        {"supply_program": lambda program: None},
    ],
)
def test_what_cannot_cross_is_refused(isolated, keywords):
    with pytest.raises(clv.NotSupportedError, match="isolated"):
        isolated(**keywords)


@pytest.mark.parametrize("path", ["/nonexistent/worker", "/bin/true"])
def test_a_bad_worker_is_named(isolated, path):
    with pytest.raises(clv.Error, match=path):
        isolated(worker_path=path)


def test_two_runs_of_one_context_take_turns(isolated):
    context = isolated()
    first, second = context.run(FOUR, **SMALL), context.run("uint_rt?_float", **SMALL)
    assert [(a.verdict, b.verdict) for a, b in zip(first, second)] == [("pass", "pass")] * 4


@pytest.mark.parametrize("stage", ["build", "launch"])
def test_another_thread_cancels_a_hung_driver(clverify, isolated, stage):
    context = isolated(clverify.holding(stage))

    def cancel():
        while not (clverify.folder / "held").exists():
            time.sleep(0.01)
        context.cancel()

    threading.Thread(target=cancel, daemon=True).start()
    assert context.test_case("int_char", **SMALL).verdict == "cancelled"
    assert context.test_case("int_char", **SMALL).passed


HARNESS = """
    import os
    os.setsid()
    try:
        with clverify.Context(isolated=True) as context:
            context.run("int_char", level="smoke", close_device=True).finish()
    except KeyboardInterrupt:
        print("interrupted")
"""


@pytest.mark.parametrize("stage", ["open", "build", "launch", "close"])
def test_ctrl_c_ends_a_hung_driver(clverify, stage):
    process = start(clverify, HARNESS, **clverify.holding(stage))
    clverify.held(process)
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate()[0] == "interrupted\n"
    assert live_processes(process.pid) == []


@pytest.mark.parametrize("stage", ["open", "build", "launch", "close"])
def test_a_killed_harness_leaves_no_process(clverify, stage):
    process = start(clverify, HARNESS, **clverify.holding(stage))
    worker = clverify.held(process)
    assert worker in live_processes(process.pid)
    process.kill()
    process.communicate()
    await_no_process(process.pid)


def test_fuzzing_yields_reduced_findings(clverify, isolated):
    context = isolated({"driver": "oclgrind"} | clverify.planted("atomic-sum-does-not-carry"))
    options = {"without": ["helpers", "switch"], "build_options": "-cl-opt-disable", "seed": 1}
    fuzz = context.fuzz("group", samples=8, time="1h", **options)
    findings = list(fuzz)
    assert fuzz.totals.is_over and fuzz.totals.kernels > 0
    assert len(findings) == fuzz.totals.findings == len(fuzz.totals.counts) > 0
    for finding in findings:
        assert "atomic_add(" in finding.mismatches[0].attachments["kernel"]
        assert "int main" in finding.mismatches[0].reproducer
    mode, number = findings[0].name.removeprefix("random.").split("_")
    assert context.test_random(mode, int(number), **options).verdict == "fail"
    with pytest.raises(clv.InvalidArgumentError, match="time cannot be"):
        context.fuzz(time="soon")


def test_cancelling_ends_fuzzing(isolated):
    context = isolated({"driver": "oclgrind"})
    fuzz = context.fuzz()
    context.cancel()
    assert len(list(fuzz)) == fuzz.totals.findings and fuzz.totals.is_over


SLICES = {"workers": 3, "batch_size": 2, **SMALL}


def test_hooks_of_several_workers_run_on_the_calling_thread(isolated):
    threads, events, built = set(), [], []

    def noting(action):
        def hook(given):
            threads.add(threading.get_ident())
            return action(given)

        return hook

    context = isolated(
        case_begin=noting(lambda name: events.append(name)),
        case_end=noting(lambda result: events.append(result.name)),
        progress=noting(lambda progress: progress.seconds_left < 0),
        edit_program=noting(lambda program: built.extend(program.cases) or round_to_zero(program)),
    )
    context.add_custom(SAME)
    results = list(context.run(["conversion.*int_rt?_float", "custom.same"], **SLICES))
    assert verdicts(results) == ["fail", "pass", "pass", "pass"] * 2 + ["pass"]
    assert events == [result.name for result in results for _ in range(2)]
    assert sorted(built) == sorted(result.name for result in results)
    assert threads == {threading.get_ident()}
    assert context.test_case("int_float", **SMALL)


def test_a_hook_cancels_several_workers(isolated):
    results = list(isolated(progress=lambda progress: True).run(FOUR, **SLICES))
    assert [(r.name, r.verdict) for r in results] == [("conversion.int_rte_float", "cancelled")]


def test_a_time_limit_and_digests(isolated):
    options = {"time": "1h", "level": "quick", "widths": 1, "digests": "kept"}
    for bits in ("new", "same"):
        run = isolated().run(FOUR, **options)
        assert {(r.verdict, r.level, r.bits) for r in run} == {("pass", "quick", bits)}
        assert (run.summary.left_out, run.summary.seconds_left) == (0, 0)
