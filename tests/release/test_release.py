"""What release 0.1.0 wrote still opens, and what was written against it gives the same answers."""

import json
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

HERE = Path(__file__).parent
# Shared memory and loopback only, as in tests/mpi/check.
MPIRUN = (
    "mpirun --quiet --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1"
    " --mca btl self,vader --mca btl_vader_single_copy_mechanism none --mca oob_tcp_if_include lo"
    " --mca mpi_yield_when_idle 1 -n 2"
)
# Only the type of these values is promised: they depend on the machine, or are worded for people.
UNPROMISED_VALUES = {
    "cases",
    "cause",
    "default",
    "kernel",
    "replay",
    "seconds",
    "supported",
    "threads",
}


@dataclass
class Folder:
    """Where the programs run, with a copy of files/."""

    path: Path
    prefix: Path
    record: bool

    def run(self, command: str) -> subprocess.CompletedProcess[str]:
        if command.startswith("lanelife-mpi"):
            command = f"{MPIRUN} {command}"
        search_path = f"{self.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run(
            command,
            shell=True,
            cwd=self.path,
            env={**os.environ, "PATH": search_path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            timeout=900,
        )

    def output(self, command: str, status: int = 0) -> str:
        result = self.run(command)
        assert result.returncode == status, f"{command}\n{result.stdout}"
        return result.stdout

    def files(self, subfolder: str) -> list[str]:
        return sorted(f"{subfolder}/{path.name}" for path in (self.path / subfolder).iterdir())

    def stored(self, name: str, actual: str) -> str:
        """The release's answer, which --record first sets to `actual`."""
        path = HERE / "answers" / name
        if self.record:
            path.write_text(actual, encoding="utf-8")
        return path.read_text(encoding="utf-8")

    def expect_json(self, name: str, actual: dict[str, Any]) -> None:
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in actual.items())
        stored = json.loads(self.stored(name, "{\n" + ",\n".join(lines) + "\n}\n"))
        assert list(differences(stored, actual)) == []


def differences(old: Any, new: Any, where: str = "") -> Iterator[str]:
    """What a reader of the JSON value `old` would miss in `new`, which may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{where}/{key} is gone"
            elif key not in UNPROMISED_VALUES:
                yield from differences(value, new[key], f"{where}/{key}")
            elif type(value) is not type(new[key]):
                yield f"{where}/{key} has another type"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from differences(before, after, f"{where}/{index}")
    elif old != new or type(old) is not type(new):
        yield f"{where} was {old!r}, and is {new!r}"


@pytest.fixture(scope="session")
def folder(pytestconfig: pytest.Config, tmp_path_factory: pytest.TempPathFactory) -> Folder:
    path = tmp_path_factory.mktemp("release")
    shutil.copytree(HERE / "files", path, dirs_exist_ok=True)
    subprocess.run(["tar", "-xf", HERE / "headers.tar.xz", "-C", path], check=True)
    made = Folder(path, Path(pytestconfig.option.prefix).resolve(), pytestconfig.option.record)
    configure = ["cmake", "-G", "Ninja", "-B", ".", "-S", str(HERE / "programs")]
    configure += [f"-DCMAKE_PREFIX_PATH={made.prefix}", f"-DRELEASED_HEADERS={path / 'include'}"]
    made.output(f"{shlex.join(configure)} && cmake --build .")
    return made


def test_differences_are_seen() -> None:
    old = {"size": [3, 4], "seconds": 0.5}
    assert not any(differences(old, {"size": [3, 4], "seconds": 0.7, "added": 1}))
    assert any(differences(old, {"size": [3, 4]}))
    assert any(differences(old, {"size": [3, 4], "seconds": "0.5"}))
    assert any(differences(old, {"size": [3, 5], "seconds": 0.5}))
    assert any(differences(old, {"size": [3], "seconds": 0.5}))


@pytest.mark.parametrize("program", ["c", "core", "verify", "mpi"])
def test_source_compiles_and_gives_its_answers(folder: Folder, program: str) -> None:
    actual = folder.output(f"{MPIRUN if program == 'mpi' else ''} ./{program}")
    assert actual == folder.stored(f"{program}.txt", actual)


@pytest.mark.parametrize("program", ["c", "core"])
def test_old_binary_runs_on_the_new_shared_library(folder: Folder, program: str) -> None:
    assert f"liblanelife.so.0 => {folder.prefix}/" in folder.output(f"ldd old_{program}")
    actual = folder.output(f"LD_BIND_NOW=1 ./old_{program}")
    assert actual == (HERE / "answers" / f"{program}.txt").read_text(encoding="utf-8")


def test_pattern_files_open_whole(folder: Folder) -> None:
    actual = folder.output(shlex.join(["./io", *folder.files("patterns")]))
    assert actual == folder.stored("io.txt", actual)


def test_python_program_and_pickles(folder: Folder) -> None:
    # One pickle lies further out than Golly reads RLE, which later versions warn of.
    warnings = ["-W", "error", "-W", "default:the pattern reaches beyond 2^31"]
    program = [sys.executable, *warnings, str(HERE / "programs" / "package.py")]
    actual = folder.output(shlex.join([*program, *folder.files("pickles")]))
    assert actual == folder.stored("python.txt", actual)


def test_commands(folder: Folder) -> None:
    answers = {}
    for line in (HERE / "commands.txt").read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        kind, command = line.split(maxsplit=1)
        result = folder.run(command)
        printed: Any = {
            "json": lambda text: json.loads(text or "null"),
            "text": str,
            "figures": lambda text: dict.fromkeys(re.findall(r"\d+(?:\.\d+)?", text)),
            "status": lambda _: None,
        }[kind](result.stdout)
        if isinstance(printed, list):  # Of kernels, which may be added anywhere.
            printed = {kernel["name"]: kernel for kernel in printed}
        answers[f"{len(answers) + 1}: {command}"] = [result.returncode, printed]
    folder.expect_json("commands.json", answers)


def test_saved_cases_replay(folder: Folder) -> None:
    answers = {}
    for case in folder.files("cases"):
        check = f"lanelife check --json --timeout 100 --replay {case}"
        answers[case] = {"right": json.loads(folder.output(f"{check} --kernel portable"))}
        if "B3/S23:T" in (folder.path / case).read_text():
            # Only a failure shows the generations and the setup that were read.
            failure = folder.output(f"{check} --plugin wrong_plugin.so", status=1)
            answers[case]["wrong"] = json.loads(failure)
    folder.expect_json("cases.json", answers)


def test_baseline_opens_whole(folder: Folder) -> None:
    path = folder.path / "baseline.json"
    stored = json.loads(path.read_text())
    gate = f"lanelife-compare baseline.json {shlex.quote(str(folder.prefix))} --kernel portable"

    # Recording for one toolchain keeps the counts of another, and shows what this one is called.
    (counts,) = stored.values()
    path.write_text(json.dumps({"another toolchain": counts}))
    folder.output(f"{gate} --record")
    recorded = json.loads(path.read_text())
    assert recorded.pop("another toolchain") == counts
    (toolchain,) = recorded

    if toolchain in stored:
        shutil.copy(HERE / "files" / path.name, path)
    else:
        path.write_text(json.dumps({toolchain: counts}))
    table = folder.output(f"{gate} --instructions --tolerance 1000")
    assert len(counts["portable"]) == 2
    for call, count in counts["portable"].items():
        updates = math.prod(map(int, re.findall(r"\d+", call)))
        assert f"| {call} | {count['instructions'] / updates:.4f} |" in table


def test_bench_writes_the_same_keys(folder: Folder) -> None:
    def keys(results: dict[str, Any]) -> set[str]:
        return set(results["context"]).union(*results["benchmarks"])

    stored = json.loads((folder.path / "bench.json").read_text())
    workloads = shlex.quote(stored["context"].pop("filter"))
    options = f"--benchmark_filter={workloads} --benchmark_min_time=0.01 --benchmark_format=json"
    assert keys(stored) <= keys(json.loads(folder.output(f"lanelife-bench {options}")))
