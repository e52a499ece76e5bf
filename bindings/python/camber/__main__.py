"""The `camber` program, which comes inside the package."""

import os
import signal
import subprocess
import sys
from importlib.resources import files


def main() -> None:
    program = str(files("camber") / "bin" / "camber")
    if sys.platform == "win32":
        sys.exit(subprocess.call([program, *sys.argv[1:]]))
    # Python ignores this signal, and the program would inherit that: `camber run | head` must end quietly.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
