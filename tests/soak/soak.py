"""Usage: soak.py BUILD_DIRECTORY SECONDS. Fails on growth, a leak or a wrong answer."""
import os
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Callable, NamedTuple

from visitors import Visitor

CACHED_MATCHES = 8192
SAMPLES = 60
# Abandoning is quick, so it fills the cache of matches early.
HABITS = [Visitor.visit] * 2 + [Visitor.abandon] * 4
MOST_GROWTH = 1.05
MOST_NEW_DESCRIPTORS = 16
# The sanitizer's own store of freed memory would otherwise grow for most of the run.
SANITIZER_OPTIONS = "detect_leaks=1:quarantine_size_mb=16"


class Sample(NamedTuple):
    matches: int
    moves: int
    heap_mib: float
    resident_mib: float
    descriptors: int


def take_sample(pid: int, port: int, db: str) -> Sample:
    metrics = subprocess.check_output(
        ["curl", "-fsS", "--noproxy", "*", f"http://127.0.0.1:{port}/metrics"], text=True)
    with closing(sqlite3.connect(f"file:{db}?mode=ro", uri=True)) as reader:
        matches = reader.execute("SELECT count(*) FROM matches").fetchone()[0]
    status = Path(f"/proc/{pid}/status").read_text()
    return Sample(matches, int(re.findall(r"\nmorpion_moves_total (\d+)", metrics)[0]),
                  int(re.findall(r"\nmorpion_heap_bytes (\d+)", metrics)[0]) / 2**20,
                  int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024,
                  len(os.listdir(f"/proc/{pid}/fd")))


def keep_visiting(port: int, habit: Callable[[Visitor], None], stop: threading.Event) -> None:
    visitor = Visitor(port)
    while not stop.is_set():
        habit(visitor)


def start(stack: ExitStack, command: list[str], output: int) -> "subprocess.Popen[str]":
    environment = {name: value for name, value in os.environ.items() if "MORPION_" not in name}
    process = stack.enter_context(subprocess.Popen(
        command, stdout=output, text=True, env=environment | {"ASAN_OPTIONS": SANITIZER_OPTIONS}))
    stack.callback(process.kill)
    return process


def load(build: str, seconds: int, pid: int, port: int, db: str) -> list[Sample]:
    samples = []
    stop = threading.Event()
    with ThreadPoolExecutor(len(HABITS)) as pool, ExitStack() as stack:
        stack.callback(stop.set)
        visits = [pool.submit(keep_visiting, port, habit, stop) for habit in HABITS]
        generators = [
            start(stack, [f"{build}/speed", "--seconds", str(seconds), "--connections", "16",
                          *flags, f"http://127.0.0.1:{port}"], subprocess.DEVNULL)
            for flags in (["--game", "ultimate"], ["--game", "tempest", "--push"])]
        print("| Seconds | Matches | Moves | Heap, MiB | Resident, MiB | Descriptors |")
        print("| --- " * 6 + "|")
        began = time.monotonic()
        for number in range(1, SAMPLES + 1):
            time.sleep(max(0, began + seconds * number / SAMPLES - time.monotonic()))
            for visit in visits:
                if visit.done():
                    visit.result()
            if any(generator.poll() for generator in generators):
                break
            samples.append(take_sample(pid, port, db))
            if number % (SAMPLES // 10) == 0:
                print("| {:.0f} | {:,} | {:,} | {:.1f} | {:.1f} | {} |".format(
                    time.monotonic() - began, *samples[-1]), flush=True)
        if any(generator.poll() or generator.wait() for generator in generators):
            sys.exit("a load generator failed")
    for visit in visits:
        visit.result()
    return samples


def judge(samples: list[Sample]) -> None:
    third, fourth = samples[SAMPLES // 2:SAMPLES * 3 // 4], samples[SAMPLES * 3 // 4:]
    heap = [statistics.median(s.heap_mib for s in part) for part in (third, fourth)]
    # The least, because a password's hash maps 19 MiB of its own, and one often is under way.
    resident = [min(s.resident_mib for s in part) for part in (third, fourth)]
    for name, (before, after) in ("heap", heap), ("resident", resident):
        print(f"{name}: {before:.1f} MiB in the third quarter, {after:.1f} MiB in the fourth")
    if third[0].matches < CACHED_MATCHES:
        sys.exit("too short to tell: the cache of matches was not full half way")
    if any(after > before * MOST_GROWTH for before, after in (heap, resident)):
        sys.exit("memory grows")
    opened = min(s.descriptors for s in fourth) - min(s.descriptors for s in third)
    if opened > MOST_NEW_DESCRIPTORS:
        sys.exit("descriptors leak")


def main(build: str, seconds: int) -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        db = f"{folder}/soak.db"
        server = start(stack, [f"{build}/morpion", "serve", "--listen", "127.0.0.1:0", "--db", db,
                               "--threads", "2", "--no-rate-limit"], subprocess.PIPE)
        assert server.stdout
        port = int(server.stdout.readline().rsplit(":", 1)[1])
        samples = load(build, seconds, server.pid, port, db)
        server.terminate()
        if server.wait() != 0:
            sys.exit("the server leaked, or did not stop cleanly")
        subprocess.run([f"{build}/morpion", "verify", "--db", db], check=True)
    judge(samples)
    print("no growth and no leak")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
