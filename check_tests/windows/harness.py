"""Uses the Python package, under Windows's Python. A failed assertion is its exit status."""

import ctypes
import locale
import signal
import threading
import time
from pathlib import Path

import clverify


def interrupt_once_held():
    while not Path("held").exists():
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)


# The library shares msvcrt.dll, and so its locale, with a harness that mingw built.
set_locale = ctypes.cdll.msvcrt.setlocale
set_locale.restype = ctypes.c_char_p
assert b"German" in set_locale(locale.LC_ALL, b"German")

with clverify.Context() as context:
    result = context.test_math("sin", "double", level="smoke", widths=1)
    assert result.passed and 0 < result.accuracy.worst_ulp < 4
    assert f"worst {int(result.accuracy.worst_ulp)}." in result.to_text()

results = Path("résultats de 日本.jsonl")
with clverify.Context(isolated=True) as context:
    context.add_custom(clverify.Custom("cube", "x * x * x", ["uint"], "uint", lambda x: x**3))
    context.add_custom(clverify.Custom("wrong", "x + 1", ["uint"], "uint", lambda x: x))
    context.run(["custom"], level="quick", widths=4, threads=2, results=results).finish()
    assert [result.verdict for result in clverify.read_results(results)] == ["pass", "fail"]

    assert context.test_case("printf.percent", level="smoke").passed

    threading.Thread(target=interrupt_once_held).start()
    try:
        context.test_conversion("uchar", "int", level="smoke")
        raise AssertionError("the held launch returned")
    except KeyboardInterrupt:
        assert context.test_relational("isnan", "float", level="smoke", widths=1).passed
print("all is well")
