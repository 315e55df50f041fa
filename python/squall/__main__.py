"""The squall command, which is a program of its own inside this package."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these two, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "bin" / "squall", ["squall", *sys.argv[1:]])


if __name__ == "__main__":
    main()
