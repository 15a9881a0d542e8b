"""What becomes of a test that needs something which packaging/test cannot get on every machine."""

import os

import pytest


def require(is_there: object, reason: str) -> None:
    """Skip the test if the part is missing, or in CI fail it. The reason says what it is, and how to get it."""
    __tracebackhide__ = True
    if is_there:
        return
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
