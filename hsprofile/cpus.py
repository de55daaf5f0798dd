"""How many CPUs this process may use. joblib knows too, but importing it adds a tenth to a small prediction."""

import math
import os
import sys
from contextlib import suppress
from pathlib import Path

# A container's quota and its period, in versions 2 and 1 of Linux's control groups. "max" or -1 means no quota.
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


def usable_cpus(control_groups: Path = Path("/sys/fs/cgroup")) -> int:
    """The CPUs that it may run on, or fewer if a container limits its share of them, as TIRA's does."""
    n_cpus = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):
            words = [word for name in names for word in (control_groups / name).read_text().split()]
            quota, period = map(int, words)
            if quota > 0:
                return min(n_cpus, math.ceil(quota / period))
    return n_cpus
