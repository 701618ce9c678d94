"""The `dehall` program."""

import gc
import sys

from dehall.cli import main


def run() -> None:
    # Collecting garbage while torch loads, and again at exit, is a fifth of a one-off question's time.
    if sys.argv[1:2] == ["ask"]:
        gc.disable()
    status = main()
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    run()
