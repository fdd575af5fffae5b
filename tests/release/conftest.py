import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--prefix", required=True, help="an installation of lanelife")
    parser.addoption("--record", action="store_true", help="store the answers of the release")
