import os
import sys

import cv2

from classic.core import threads


def test_the_limit_holds_where_opencv_always_reports_every_core(monkeypatch):
    asked = []
    monkeypatch.setattr(threads, "_limit", None)
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(os, "cpu_count", lambda: 8)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(cv2, "getNumThreads", lambda: 8)
    monkeypatch.setattr(cv2, "setNumThreads", asked.append)
    threads.limit_threads(2)
    assert (threads.thread_limit(), asked) == (2, [0])
