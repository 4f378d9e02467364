"""The clverify command, which becomes the program that came with the package."""

from __future__ import annotations

import os
import signal
import subprocess
import sys

from ._library import PACKAGE


def main() -> int:
    program = PACKAGE / "bin" / "clverify"
    try:
        if sys.platform == "win32":  # a process cannot become another, and both get Ctrl-C
            for number in (signal.SIGINT, signal.SIGBREAK):
                signal.signal(number, signal.SIG_IGN)
            return subprocess.call([program.with_suffix(".exe"), *sys.argv[1:]])
        for number in (signal.SIGPIPE, signal.SIGXFSZ):  # it would inherit Python's SIG_IGN
            signal.signal(number, signal.SIG_DFL)
        os.execv(program, ["clverify", *sys.argv[1:]])
    except OSError as error:
        print(f"clverify: cannot run {program}: {error.strerror}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
