"""check_skips.py REPORT: fails if ctest's JUnit report has a test that should have run."""

import sys
from xml.etree import ElementTree


def is_expected(test: ElementTree.Element) -> bool:
    if test.get("status") == "disabled":  # The deliberate race, which `.ci/run threads` runs.
        return test.get("name") == "Threads.TwoEnginesRaceOnOneBoard"
    # What tests/support/boards.hpp says of a kernel that the CPU lacks.
    return "cannot run here" in test.findtext("system-out", "")


tests = ElementTree.parse(sys.argv[1]).iter("testcase")
skipped = [test for test in tests if test.get("status") != "run" and not is_expected(test)]
for test in skipped:
    print(f"{test.get('name')} did not run:", test.findtext("system-out", ""), file=sys.stderr)
sys.exit(1 if skipped else 0)
