"""`tests.process.launch`, started afresh for each line on its input. It imports once, which is most of a start."""

import os
import sys

from bot import cli, cogs  # noqa: F401 - loaded ahead of every fork
from tests.process import launch

if __name__ == "__main__":
    cogs.commands()
    for _ in sys.stdin:
        if not (child := os.fork()):
            launch.main()
        print(f"started {child}", flush=True)
        os.waitpid(child, 0)
        print(f"ended {child}", flush=True)
