"""The clverify command, which becomes the program that came with the package."""

from __future__ import annotations

import os
import signal
import sys

from ._library import PACKAGE


def main() -> int:
    program = PACKAGE / "bin" / "clverify"
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # the program would inherit Python's SIG_IGN
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execv(program, ["clverify", *sys.argv[1:]])
    except OSError as error:
        print(f"clverify: cannot run {program}: {error.strerror}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
