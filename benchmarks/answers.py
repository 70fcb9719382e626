"""How soon `tactics odds --adjust` answers, beside the release, which is installed from git into a temporary folder.

    python benchmarks/answers.py [--runs N] [--coarser TIMES]

The two take turns, with the same seeds, and each time is a median for the whole command. Memory is the peak of the
command's largest process. Run it on an idle machine; it needs git, a package index, and Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "2bb58e6"
DUEL = str(ROOT / "benchmarks" / "duel.toml")
QUESTIONS = {"benchmarks/duel.toml": (DUEL, 1, 3), "alley": ("alley", 3, 6), "goblin-crypt": ("goblin-crypt", 3, 4)}
"""Each scenario, with its `--error` and how many times sooner it should be answered."""
LONG_RUN, MOST_MB = 20_000, 100
UNITS_A_MB = 2**20 if sys.platform == "darwin" else 2**10


class Answer(NamedTuple):
    seconds: float
    megabytes: float
    fights: int


class Version(NamedTuple):
    python: str
    folder: Path
    """Where it is run, which is where Python looks first for `tactics`."""
    flags: tuple[str, ...] = ()

    def odds(self, *arguments: object) -> Answer:
        command = [self.python, "-m", "tactics", "odds", *map(str, arguments), "--json", *self.flags]
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        began = perf_counter()
        with subprocess.Popen(command, cwd=self.folder, env=environment, stdout=subprocess.PIPE) as run:
            printed = run.stdout.read()
            _, status, usage = os.wait4(run.pid, 0)
            run.returncode = os.waitstatus_to_exitcode(status)
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, command)
        return Answer(perf_counter() - began, usage.ru_maxrss / UNITS_A_MB, json.loads(printed)["fights"])


def installed_release(folder: Path) -> Version:
    source, python = folder / "release.zip", str(folder / "venv" / "bin" / "python")
    subprocess.run(["git", "archive", "--prefix=release/", f"--output={source}", RELEASE], cwd=ROOT, check=True)
    venv.create(folder / "venv", with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", source], check=True)
    return Version(python, folder)


def summed_up(answers: list[Answer]) -> Answer:
    seconds, megabytes, fights = zip(*answers, strict=True)
    return Answer(median(seconds), max(megabytes), round(median(fights)))


def cell(answer: Answer) -> str:
    return f"{answer.seconds:.1f} s, {answer.fights:,} fights, {answer.megabytes:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--coarser", type=float, default=1, help="multiplies each error, for a quick trial")
    given, ours = parser.parse_args(), Version(sys.executable, ROOT, ("--adjust",))
    with tempfile.TemporaryDirectory() as folder:
        versions = installed_release(Path(folder)), ours
        for each in versions:
            each.odds(DUEL, "--fights", 1)  # so that its files are compiled and cached
        print(f"| `tactics odds` | Release {RELEASE} | Now, with `--adjust` | Times sooner | Target | Holds |")
        print("|---" * 6 + "|")
        for name, (scenario, error, target) in QUESTIONS.items():
            asked = scenario, "--error", error * given.coarser, "--seed"
            turns = [[each.odds(*asked, seed) for each in versions] for seed in range(1, given.runs + 1)]
            then, now = (summed_up(list(answers)) for answers in zip(*turns, strict=True))
            sooner = then.seconds / now.seconds
            figures = cell(then), cell(now), f"{sooner:.1f}", str(target), "yes" if sooner >= target else "no"
            print(f"| `{name} --error {error * given.coarser:g}` | {' | '.join(figures)} |", flush=True)
    most = max(20, round(LONG_RUN / given.coarser**2))
    short, long = (ours.odds(DUEL, "--fights", fights, "--seed", 1) for fights in (most // 20, most))
    sizes = ", and ".join(f"{each.megabytes:.0f} MB for {each.fights:,} duels" for each in (short, long))
    print(f"\nMemory: {sizes}. The target is {MOST_MB} MB.")


if __name__ == "__main__":
    main()
