"""Hand freed memory back to the system."""

import ctypes
import itertools
import platform

_EVERY = 6
_passes = itertools.count()


def tidy(*, now: bool = False) -> None:
    """Call after a model's pass. glibc keeps the holes that large tensors leave, up to a gigabyte."""
    if (now or next(_passes) % _EVERY == _EVERY - 1) and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
