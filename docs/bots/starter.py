#!/usr/bin/env python3
"""A program for the json protocol. It plays both games, at random: make choose_move better."""
import json
import random
import sys
from typing import Any


def choose_move(match: dict[str, Any]) -> str:
    """Besides these, see match["game"], ["you"], ["state"], ["moves"] and ["clock"]."""
    legal_moves: list[str] = match["legal_moves"]
    return random.choice(legal_moves)


# One line comes each turn. Anything but the move goes to sys.stderr.
for line in sys.stdin:
    print(choose_move(json.loads(line)), flush=True)
