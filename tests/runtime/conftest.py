from functools import partial

import pytest

from runtime_support import Bot


@pytest.fixture
def make(tmp_path):
    return partial(Bot, tmp_path)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """For property tests, whose examples write over each other's files."""
    return tmp_path_factory.mktemp("behaviours")
