import gc

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or each full collection would walk all the tests and modules again."""
    gc.freeze()
