"""One engine in threads, and in forked and spawned workers, gives the trees that it gives alone."""

import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor

import cv2
import pytest
from PIL import Image

import classic

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.fixture(scope="module")
def images(screenshot):
    return [Image.open(screenshot).convert("RGB").crop((0, top, 490, top + 240)) for top in range(0, 480, 120)]


@pytest.fixture(scope="module")
def alone(images, engine):
    return [engine.infer(image) for image in images]


@pytest.fixture(autouse=True)
def opencv_has_a_pool():
    before = cv2.getNumThreads()
    cv2.setNumThreads(4)
    yield
    cv2.setNumThreads(before)


def test_eight_threads(images, alone):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(classic.Engine().infer, images * 4)) == alone * 4


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers(method, images, alone):
    classic.infer(images[0].rotate(180))  # the default engine and OpenCV's pool now exist, to be inherited
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(classic.infer, images).get(60) == alone


def test_a_fork_while_another_thread_is_reading(images, alone, screenshot):
    stop, whole = threading.Event(), Image.open(screenshot).convert("RGB")

    def keep_busy():
        for width in range(491, 900):  # each size is new to the cache of lines
            if stop.is_set():
                return
            classic.infer(whole.resize((width, whole.height)))

    busy = threading.Thread(target=keep_busy)
    busy.start()
    try:
        for _ in range(8):
            with multiprocessing.get_context("fork").Pool(1) as pool:
                assert pool.apply_async(classic.infer, [images[1]]).get(20) == alone[1]
    finally:
        stop.set()
        busy.join()
