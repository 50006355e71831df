"""Runs a command and prints its wall seconds and peak bytes.

A process of its own, because a child's peak memory starts from that of its parent.
"""

import os
import sys
from time import perf_counter

if __name__ == "__main__":
    started = perf_counter()
    to_stderr = [(os.POSIX_SPAWN_DUP2, 2, 1)]
    child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=to_stderr)
    # ru_maxrss is the largest of the child and of every worker that it waited for.
    _, status, usage = os.wait4(child, 0)
    print(perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
    sys.exit(status != 0)
