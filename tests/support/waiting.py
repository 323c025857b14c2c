"""Waiting for another thread."""

import time

import pytest


def until(condition, every=0.01):
    for _ in range(round(30 / every)):
        if condition():
            return
        time.sleep(every)
    pytest.fail("it never came to that")
