import os
import uuid

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

# No test opens a real window or makes a sound, even on a desktop.
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")
# Hypothesis also draws the constants that it finds in imported modules, and has no setting to stop that.
# A test's examples would depend on which other tests were collected, and on every edit to the source.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture(autouse=True)
def settings_file(tmp_path_factory, monkeypatch):
    """No test, nor any program that it starts, meets the user's own settings."""
    # A numbered folder would list all the earlier ones, for every test.
    folder = tmp_path_factory.mktemp(f"settings-{uuid.uuid4().hex}", numbered=False)
    monkeypatch.setenv("BEHAVE_STUDIO_CONFIG_DIR", str(folder))
    return folder / "bomberman.json"
