#!/usr/bin/env python3
"""Times clverify beside the Khronos conformance suite, as whole processes on one device.

The OpenCL environment chooses the driver. Prints a Markdown table.
"""

from __future__ import annotations

import argparse
import fnmatch
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

SOURCES = "char uchar short ushort int uint long ulong float double".split()
TWENTY = [f"{dest}_{src}" for dest in ("ushort_sat_rtp", "double_rtn") for src in SOURCES]
SHORT_FORMS = "cos exp exp2 exp10 log log2 log10 recip rsqrt sin sqrt tan".split()
ONE_OPERAND = [
    f"math.{function}_float"
    for function in [
        *"""acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi degrees
        erf erfc exp exp2 exp10 expm1 fabs floor fract frexp ilogb lgamma lgamma_r log log2 log10
        log1p logb modf nan negation radians reciprocal reciprocal_cr rint round rsqrt sign sin
        sincos sinh sinpi sqrt sqrt_cr tan tanh tanpi tgamma trunc""".split(),
        *(f"{form}_{function}" for form in ("half", "native") for function in SHORT_FORMS),
    ]
]
STOPPED_BY_TIMEOUT = 124
# A line of clverify's for a failing case, or the suite's closing line after one.
FAILURE = re.compile(r"^(fail|crash|timeout) |^FAILED (\d+ of \d+ )?(sub-)?tests?\.", re.MULTILINE)
CACHE_VARIABLES = ("POCL_CACHE_DIR", "CUDA_CACHE_PATH", "MESA_SHADER_CACHE_DIR")


@dataclass(frozen=True)
class Benchmark:
    name: str
    ours: list[str]
    theirs: list[str] | None
    cold: bool = False
    has_kernel_timing: bool = True
    against_fault: str = ""  # in place of the suite: the same run with this fault planted


BENCHMARKS = [
    Benchmark(
        "conversion-exhaustive",
        ["int_sat_rte_float", "--level", "exhaustive"],
        ["test_conversions", "-a", "int_sat_rte_float"],
    ),
    Benchmark(
        "conversion-20-quick",
        [*TWENTY, "--level", "quick"],
        ["test_conversions", "-w", *TWENTY],
        cold=True,
    ),
    Benchmark("conversion-20-standard", TWENTY, ["test_conversions", *TWENTY], cold=True),
    Benchmark(
        "conversion-all-exhaustive",
        ["conversion", "--level", "exhaustive"],
        None,
        cold=True,
        has_kernel_timing=False,
    ),
    Benchmark(
        "isnan-exhaustive",
        ["isnan_float", "--level", "exhaustive"],
        # Toggles, which turn off double and relaxed math. A device with half needs -g too.
        ["test_bruteforce", "-d", "-r", "isnan"],
    ),
    Benchmark(
        "math-sin-exhaustive",
        ["math.sin_float", "--level", "exhaustive"],
        ["test_bruteforce", "-d", "-r", "sin"],
    ),
    Benchmark(
        "math-exp-exhaustive",
        ["math.exp_float", "--level", "exhaustive"],
        ["test_bruteforce", "-d", "-r", "exp"],
    ),
    Benchmark(
        "math-exp-double",
        ["math.exp_double", "--level", "exhaustive"],
        ["test_bruteforce", "-f", "-r", "exp"],
    ),
    Benchmark(
        "math-all-exhaustive",
        [*ONE_OPERAND, "--level", "exhaustive"],
        None,
        cold=True,
        has_kernel_timing=False,
    ),
    Benchmark(
        "math-all-wrong",
        ["math.radians_float", "--level", "exhaustive", "--samples", "2^29"],
        None,
        has_kernel_timing=False,
        against_fault="radians-is-scaled",
    ),
    Benchmark(
        "operator-int-math",
        [
            *(f"operator.{name}_int" for name in "add subtract multiply divide remainder".split()),
            *("--level", "exhaustive", "--samples", "2^26"),
        ],
        ["test_integer_ops", "int_math"],
        cold=True,
    ),
    Benchmark(
        "geometric",
        # The suite takes 2^20 vectors at each width, which at width 4 are so many lanes.
        ["geometric.*_float", "geometric.*_double", "--samples", "2^22"],
        ["test_geometrics"],
        cold=True,
        has_kernel_timing=False,
    ),
    Benchmark("mul-hi-exhaustive", ["integer.mul_hi_ushort", "--level", "exhaustive"], None),
    # The next level adds each required sub-group size, which the suite does not cover.
    Benchmark(
        "subgroups",
        ["subgroup", "--level", "quick"],
        ["test_subgroups"],
        cold=True,
        has_kernel_timing=False,
    ),
    Benchmark(
        "workgroups",
        [f"workgroup.work_group_{name}*" for name in "all any broadcast reduce scan".split()],
        ["test_workgroups"],
        cold=True,
        has_kernel_timing=False,
    ),
    Benchmark(
        "image-2d",
        # Every order, but not the type 2d_array.
        [f"image.[rw]*_2d_{order}*" for order in ("[!a]", "a_", "argb", "abgr")],
        ["test_image_streams", "2D"],
        cold=True,
        has_kernel_timing=False,
    ),
    Benchmark("printf", ["printf"], ["test_printf"], cold=True, has_kernel_timing=False),
    Benchmark("conversion-standard", ["conversion"], None, cold=True, has_kernel_timing=False),
    Benchmark(
        "folding-quick", ["folding", "--level", "quick"], None, cold=True, has_kernel_timing=False
    ),
    *(
        Benchmark(
            f"catalogue-{level}", ["--level", level], None, cold=True, has_kernel_timing=False
        )
        for level in ("smoke", "quick", "standard")
    ),
    Benchmark(
        "catalogue-exhaustive-shard",
        ["--level", "exhaustive", "--shard", "16/32"],
        None,
        cold=True,
        has_kernel_timing=False,
    ),
    Benchmark("memory-standard", ["c11", "litmus"], None, cold=True, has_kernel_timing=False),
    Benchmark(
        "atomic-quick",
        ["atomic", "--level", "quick"],
        ["test_atomics"],
        cold=True,
        has_kernel_timing=False,
    ),
]


@dataclass(frozen=True)
class Measure:
    seconds: float
    peak_mib: float
    was_stopped: bool = False


def measure(command: list[str], cache: Path) -> Measure:
    """Finding a driver's fault is work done. Any other failure, such as no device, is refused."""
    environment = os.environ | dict.fromkeys(CACHE_VARIABLES, str(cache))
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode == STOPPED_BY_TIMEOUT:
            return Measure(seconds, usage.ru_maxrss / 1024, was_stopped=True)
        output.seek(0)
        printed = output.read().decode(errors="replace")
        if process.returncode and not (process.returncode == 1 and FAILURE.search(printed)):
            sys.exit(f"{command[0]} gave {process.returncode}:\n{printed[-2000:]}")
        if process.returncode:
            print(f"note: {Path(command[0]).name} reported a failure", file=sys.stderr)
    return Measure(seconds, usage.ru_maxrss / 1024)


def median_of(command: list[str], repeats: int, warm_cache: Path | None) -> Measure:
    measures = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as empty:
            measures.append(measure(command, warm_cache or Path(empty)))
    return Measure(
        statistics.median(m.seconds for m in measures),
        max(m.peak_mib for m in measures),
        any(m.was_stopped for m in measures),
    )


def kernels_alone(ours: list[str], scratch: Path) -> float:
    """The device's own time for each width's kernel over the same inputs."""
    results = scratch / "timing.jsonl"
    measure([*ours, "--timing", "--results", str(results)], scratch)
    records = [json.loads(line) for line in results.read_text().splitlines()]
    return float(sum(t["seconds"] for record in records for t in record.get("timings", [])))


def compare_with_build(benchmark: Benchmark, arguments: argparse.Namespace) -> str:
    """In turns, each with a cache of its own, since kernels differ between builds."""
    commands = [
        [str(path), "run", *benchmark.ours] for path in (arguments.before, arguments.clverify)
    ]
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        sides = list(zip(commands, (Path(first), Path(second))))
        for command, cache in sides if not benchmark.cold else ():
            measure([*command, "--range", "0:2^24"], cache)
        turns = [
            [median_of(command, 1, None if benchmark.cold else cache) for command, cache in sides]
            for _ in range(arguments.repeats)
        ]
    before, after = (min(turn[side].seconds for turn in turns) for side in (0, 1))
    return f"| {benchmark.name} | {before:.3g} s | {after:.3g} s | {after / before:.3f} |"


def compare_with_fault(benchmark: Benchmark, ours: list[str], repeats: int, cache: Path) -> str:
    layer = Path(ours[0]).resolve().with_name("libclverify_faults.so")
    if not layer.exists():
        sys.exit(f"{layer} is missing; build with -DCLVERIFY_TESTS=ON")
    planted = ["env", f"OPENCL_LAYERS={layer}", f"CLVERIFY_FAULT={benchmark.against_fault}", *ours]
    sound, faulty = (median_of(command, repeats + 1, cache) for command in (ours, planted))
    cost = f"{faulty.seconds / sound.seconds:.2f} times the {sound.seconds:.3g} s of a pass"
    return f"| {benchmark.name} | {faulty.seconds:.3g} s, {cost} | | | | {faulty.peak_mib:.0f} |"


def run_benchmark(benchmark: Benchmark, arguments: argparse.Namespace) -> str:
    ours = [str(arguments.clverify), "run", *benchmark.ours]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        cache = None if benchmark.cold else scratch
        # Timing the kernels also warms the cache. The suite's build is a trifle beside its sweep.
        alone = f"{kernels_alone(ours, scratch):.3g} s" if benchmark.has_kernel_timing else ""
        if benchmark.against_fault:
            return compare_with_fault(benchmark, ours, arguments.repeats, scratch)
        mine = median_of(ours, arguments.repeats, cache)
        theirs = ratio = ""
        if benchmark.theirs and arguments.cts:
            command = [str(arguments.cts / benchmark.theirs[0]), *benchmark.theirs[1:]]
            if arguments.cts_limit:
                command = ["timeout", f"{arguments.cts_limit * mine.seconds:.1f}", *command]
            suite = median_of(command, arguments.cts_repeats, cache)
            over = "Over " * suite.was_stopped
            theirs = f"{over}{suite.seconds:.3g} s"
            ratio = f"{over}{suite.seconds / mine.seconds:.1f}"
    cells = [benchmark.name, f"{mine.seconds:.3g} s", theirs, ratio, alone, f"{mine.peak_mib:.0f}"]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = ", ".join(benchmark.name for benchmark in BENCHMARKS)
    parser.add_argument("patterns", nargs="+", metavar="PATTERN", help=f"globs over: {names}")
    parser.add_argument("--cts", type=Path, help="a folder with the suite's programs, built")
    parser.add_argument("--clverify", type=Path, default=Path("build/clverify"))
    parser.add_argument("--before", type=Path, help="another build of clverify, in place of --cts")
    parser.add_argument("--repeats", type=int, default=3, help="runs of clverify, for a median")
    parser.add_argument("--cts-repeats", type=int, default=1, help="the same for the suite")
    parser.add_argument("--cts-limit", type=float, help="stop it after so many times our own time")
    arguments = parser.parse_args()
    chosen = [b for b in BENCHMARKS if any(fnmatch.fnmatch(b.name, p) for p in arguments.patterns)]
    if not chosen:
        parser.error(f"no benchmark matches; choose from {names}")
    programs = [arguments.cts / b.theirs[0] for b in chosen if b.theirs and arguments.cts]
    for program in [arguments.clverify, arguments.before or arguments.clverify, *programs]:
        if not os.access(program, os.X_OK):
            parser.error(f"{program} is not a program; build it first")
    if arguments.before:
        print("| Work | Before, at best | Now, at best | Ratio |\n|---|---|---|---|")
        for benchmark in chosen:
            print(compare_with_build(benchmark, arguments), flush=True)
        return
    print("| Work | clverify | CTS | Times faster | Kernels alone | Peak MiB, driver included |")
    print("|---|---|---|---|---|---|")
    for benchmark in chosen:
        print(run_benchmark(benchmark, arguments), flush=True)


if __name__ == "__main__":
    main()
