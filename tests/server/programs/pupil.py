"""A program to hand in. It plays its first legal move, unless its HABIT gets in the way.

Most habits show only after the trial. Each bounds itself, in case the sandbox does not.
"""

import json
import os
import sys
import time

HABIT = "none"
MB = 1 << 20


def fork() -> None:
    for _ in range(200):
        if not os.fork():
            time.sleep(5)
            os._exit(0)


def misbehave() -> None:
    print(f"about to {HABIT}", file=sys.stderr, flush=True)
    if HABIT == "crash":
        raise ValueError("\x1b[31mno more ideas")
    if HABIT == "hang":
        time.sleep(60)
    elif HABIT == "fork":
        fork()
    elif HABIT == "flood":
        sys.stderr.write("chatter\n" * (MB // 8))
        print("chatter" * MB, flush=True)
    elif HABIT == "overeat":
        meals = [b"x" * (8 * MB) for _ in range(80)]
        time.sleep(len(meals) / 20)


for turn, line in enumerate(sys.stdin):
    match = json.loads(line)
    is_trial = match["id"] == "trial"
    if not turn:
        print(f"my clock: {json.dumps(match['clock'])}", file=sys.stderr)
        print(f"my opening: {match['opening_plies']} plies of {match['game']}", file=sys.stderr)
    if turn == 1 and not is_trial and HABIT != "none":
        misbehave()
    # A test that must act in the middle of a game names a player so, and renames them afterwards.
    if turn and not is_trial and match["players"][match["you"]][0].startswith("slow"):
        time.sleep(1)
    if 0 < turn < 8 and not is_trial and match["players"][match["you"]][0].startswith("sleepy"):
        time.sleep(0.15)
    print(match["legal_moves"][0], flush=True)
