import os
from pathlib import Path

import pytest
from hypothesis import settings

from reviewer_app.storage.workspace import Workspace

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

REAL_TICKETS = Path(__file__).parents[2] / "shared" / "data" / "tickets"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the settings of whoever runs it."""
    monkeypatch.setenv("REVIEWER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def workspace(tmp_path):
    with Workspace.open(tmp_path / "workspace") as opened:
        yield opened


@pytest.fixture(scope="session")
def real_tickets():
    if not REAL_TICKETS.is_dir():
        pytest.skip("the real tickets are not part of the project, and are not beside this checkout")
    return REAL_TICKETS
