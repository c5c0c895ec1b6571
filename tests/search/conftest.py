import pytest
from fastapi.testclient import TestClient

from newsloom import Archive
from newsloom.web.app import create_app

FINE = "Regulators fined Halden Bank $40 million on Monday for hiding losses on its shipping loans."
NEWS = [
    ("03-03", "Bugle", "Corvid Motors opens a plant", "Corvid Motors opened a plant in Orsk."),
    ("03-05", "Bugle", "Halden Bank names a chief", "Halden Bank named Ida Marsh as its chief."),
    (
        "03-10",
        "Bugle",
        "Halden Bank fined over shipping loans",
        f"{FINE} The fine for the loans followed a tip from the auditor Petra Lindqvist.",
    ),
    (
        "03-10",
        "Herald",
        "Regulators fine Halden Bank over hidden losses",
        f"{FINE} The bank will close 14 branches to pay the fine.",
    ),
    (
        "03-10",
        "Courier",
        "Halden Bank fined <b>heavily</b> over loans",
        "Regulators fined Halden Bank about $40 million on Monday for hiding shipping losses.",
    ),
    (
        "03-12",
        "Herald",
        "Corvid Motors recalls vans",
        "Corvid Motors recalled vans over a brake fault.",
    ),
    (
        "03-16",
        "Bugle",
        "Copper prices slide",
        "Copper prices slid on Friday as smelters restarted and stocks in warehouses grew. " * 5
        + "Demand is weak, said an analyst at Halden Bank.",
    ),
]


@pytest.fixture(scope="session")
def firms_db(tmp_path_factory):
    """Two weeks of news of two firms, to be read and not changed."""
    path = tmp_path_factory.mktemp("firms") / "firms.db"
    with Archive(path) as archive:
        archive.add(
            {"date": f"2025-{day}", "source": outlet, "title": title, "text": text}
            for day, outlet, title, text in NEWS
        )
    return path


@pytest.fixture
def firms(firms_db):
    with Archive(firms_db) as archive:
        yield archive


@pytest.fixture(scope="module")
def site(firms_db):
    with TestClient(create_app(firms_db), base_url="http://localhost") as client:
        yield client
