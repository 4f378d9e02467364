"""What a person reads: colour, wrapping, --quiet, counts, ranges and suggestions."""

import fcntl
import os
import pty
import re
import struct
import subprocess
import termios

import pytest

FAILING = ("run", "sin_float", "cosh_float", "--level", "smoke", "--widths", "16")


def on_terminal(clverify, arguments, columns, **env):
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    environment = clverify.environment(**{"TERM": "xterm", "NO_COLOR": ""} | env)
    process = subprocess.Popen([clverify.path, *arguments], stdout=terminal, env=environment)
    os.close(terminal)
    text = b""
    with open(screen, "rb", buffering=0) as shown:
        while not re.search(rb"cases?: .* s\r\n", text, re.DOTALL):
            text += shown.read(4096)
        process.wait()
    return re.sub(r"\r\x1b\[K(\[[^\r]*)?", "", text.decode()).replace("\r\n", "\n")


def test_colour_is_for_a_terminal_that_wants_it(clverify):
    text = on_terminal(clverify, FAILING, 200)
    assert "\033[1;31mfail\033[0m " in text and "\033[32mpass\033[0m " in text
    assert "\033" not in on_terminal(clverify, FAILING, 200, NO_COLOR="1")


def test_no_line_wraps_inside_a_number_and_a_replay_still_runs(clverify):
    text = on_terminal(clverify, (*FAILING, "--quiet"), 60, NO_COLOR="1")
    assert max(map(len, text.splitlines())) <= 60
    numbers = r"0x[0-9a-f]+|-?\d[\d.]*e[-+]\d+"
    assert re.findall(numbers, text) == re.findall(numbers, clverify(*FAILING).stdout)
    replay = re.search(r"replay +((.*\\\n)+.*)", text)[1]
    assert subprocess.run(replay, shell=True, env=clverify.environment()).returncode == 1


def test_quiet_shows_failures_and_the_summary(clverify):
    done = clverify(*FAILING, "--quiet")
    assert done.stdout.startswith("fail      math.sin_float") and "cosh" not in done.stdout
    assert "2 cases: 1 passed, 1 failed" in done.stdout


def test_a_failure_has_its_rule_its_range_and_its_lanes(clverify):
    text = clverify(*FAILING[:-1], "4,16").stdout
    assert re.search(
        r"math.sin_float +ulp[ a-z-]*: [\d,]+ mismatches over 2 widths; 288 inputs", text
    )
    assert re.search(r"\n    or        from 0x\w+ \(\S+\) to 0x\w+ \(\S+\)\n", text)
    assert re.search(r"\n    lanes     x = \((\S+, ){3}\S+\)\n", text)


@pytest.mark.parametrize(
    "pattern, hint",
    [
        ("sinn_float", "math.sin_float"),
        ("convertion", "conversion"),
        ("banana", None),
        ("zz*", None),
    ],
)
def test_a_suggestion_is_near(clverify, pattern, hint):
    message = clverify("list", pattern).stderr
    assert message.endswith(f"the nearest name is {hint}\n" if hint else "has their names\n")
