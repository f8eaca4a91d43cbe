import pytest

from tests.support.table import CLEAN, Table


@pytest.fixture
def table():
    """Two tricks into a deal, with seat 1 to lead."""
    table = Table()
    table.play(*CLEAN[:2])
    return table
