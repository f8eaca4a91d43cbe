import pytest

from tests.support.engine_table import EngineTable
from tests.support.mosquitto import Mosquitto


@pytest.fixture
def broker(tmp_path):
    with Mosquitto(tmp_path) as running:
        yield running


@pytest.fixture
def table():
    return EngineTable("dacha")


@pytest.fixture(autouse=True)
def nothing_unhandled(caplog):
    yield
    assert not [record.getMessage() for record in caplog.get_records("call") if record.name == "asyncio"]
