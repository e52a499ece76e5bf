import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def project() -> Path:
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def native_program(project: Path) -> Path:
    """A `camber` that was built apart from the package."""
    return Path(os.environ.get("CAMBER_PROGRAM", project / "build/release/bin/camber"))
