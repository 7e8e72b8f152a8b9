#!/usr/bin/env python3
"""A program for the json protocol. It plays both games, at random: make choose_move better.

Each turn, one line of JSON arrives with the whole match, and the program prints its move.
Print nothing else. For notes to yourself, use print(..., file=sys.stderr).

To try it: morpion arena starter.py level:1
"""
import json
import random
import sys
from typing import Any


def choose_move(match: dict[str, Any]) -> str:
    """Your work goes here. It must return one of the legal moves, such as "e5".

    See also match["game"], ["you"], ["state"]["grid"], ["moves"] and ["clock"].
    """
    legal_moves: list[str] = match["legal_moves"]
    return random.choice(legal_moves)


# Without flush, the move could wait in a buffer, and your time would run out.
for line in sys.stdin:
    print(choose_move(json.loads(line)), flush=True)
