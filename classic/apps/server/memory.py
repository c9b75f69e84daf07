"""The allocator's settings for a process that reads screens all day."""

import ctypes
import platform

M_ARENA_MAX = -8  # from glibc's malloc.h


def keep_memory_low() -> None:
    """glibc gives each thread a heap of its own, and each heap stays as large as the largest screen that it has met."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
