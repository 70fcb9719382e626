"""The command in processes of its own, with real signals."""

import json
import multiprocessing
import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import pytest

import tactics as api

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")

BRAWLERS = ("Red.control=brawler", "Blue.control=brawler")
ENDLESS = ("odds", "alley", "--set", BRAWLERS[0], "--set", BRAWLERS[1], "--error", "0.01", "--seed", "1", "--json")
PATIENCE_S = 60
EITHER_POOL = pytest.mark.parametrize("pool", ["spawn_pool", "command_pool"])


# The pool alone, which starts far sooner than the command. Its worker is deep in a very slow fight.
BUSY_POOL = """
import signal, sys, time
from tactics.analysis.pool import {pool}

signal.signal(signal.SIGINT, lambda *_: None)
with {pool}(1) as pool:
    first = pool.submit(int)
    print("spawned", file=sys.stderr)
    pool.submit(time.sleep, 600)
    first.result()
    print("busy", file=sys.stderr)
    time.sleep(float(sys.argv[1]))
"""


@contextmanager
def started(*command):
    """Standard error is a terminal, so that the progress bar tells when fights have been counted."""
    screen, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm", "PYTHONPATH": str(Path(api.__file__).parents[1])}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment, process_group=0) as run:
        os.close(terminal)
        try:
            yield run, screen
        finally:
            os.close(screen)
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)


def read(screen, until=None):
    """With no `until`, to the end, which comes only when every process that shares the terminal has gone."""
    shown = b""
    with suppress(OSError):
        while not (until and re.search(until, shown)):
            assert select.select([screen], [], [], PATIENCE_S)[0], shown
            shown += os.read(screen, 4096)
    return shown.decode(errors="replace")


def workers(run):
    children = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()
    return [int(pid) for pid in children if b"resource_tracker" not in Path(f"/proc/{pid}/cmdline").read_bytes()]


def test_ctrl_c_prints_what_it_has_and_leaves_no_process():
    with started(sys.executable, "-m", "tactics", *ENDLESS, "--jobs", "2") as (run, screen):
        read(screen, until=rb"fights, within")
        assert len(workers(run)) == 2
        os.killpg(run.pid, signal.SIGINT)
        shown, found = read(screen), json.load(run.stdout)
        assert (run.wait(), found["complete"], "Traceback" in shown) == (130, False, False)
    again = api.odds(api.Scenario("alley", *BRAWLERS), fights=found["fights"], seed=1)
    assert (found["wins"], found["extreme"]["seed"]) == (again.wins, again.extreme_seed)


@EITHER_POOL
def test_ctrl_c_does_not_reach_a_worker_that_is_loading_and_a_slow_fight_is_not_waited_for(pool):
    with started(sys.executable, "-c", BUSY_POOL.format(pool=pool), "0") as (run, screen):
        shown = read(screen, until=rb"spawned")
        os.killpg(run.pid, signal.SIGINT)
        shown += read(screen)
        assert (run.wait(), shown.split()) == (0, ["spawned", "busy"])


def test_a_worker_that_dies_ends_the_run_with_what_it_has(tactics, monkeypatch):
    def kill_the_worker(done, total, words):
        for worker in multiprocessing.active_children() if done else ():
            worker.kill()

    monkeypatch.setattr("tactics.cli.odds.progress_bar", lambda: nullcontext(kill_the_worker))
    code, out, err = tactics(*ENDLESS, "--jobs", 1)
    assert (code, json.loads(out)["complete"], "worker process died" in err) == (1, False, True)


@EITHER_POOL
def test_a_killed_parent_leaves_no_process(pool):
    with started(sys.executable, "-c", BUSY_POOL.format(pool=pool), "600") as (run, screen):
        read(screen, until=rb"busy")
        assert workers(run)
        run.kill()
        assert "Traceback" not in read(screen)
