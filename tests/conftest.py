"""Under CI=true, a skipped pytest test fails the run."""

import os

import pytest


def pytest_sessionfinish(session: pytest.Session) -> None:
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter.stats.get("skipped"):
        for report in reporter.stats["skipped"]:
            reporter.write_line(f"\n{report.nodeid} did not run, which fails under CI=true")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
