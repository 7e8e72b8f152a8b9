#!/usr/bin/env python3
"""A Morpion bot that accepts every invitation and plays random moves in any game."""

import json
import os
import random
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import Request, urlopen

Json = dict[str, Any]

INVITATION_CHECK_S = 2


def choose_move(match: Json) -> str:
    """Returns one of the match's legal moves. Your own idea goes here."""
    moves: list[str] = match["legal_moves"]
    return random.choice(moves)


class Bot:
    def __init__(self, address: str, token: str) -> None:
        self.api = address.rstrip("/") + "/v1"
        # A proxy cannot reach a server on this machine, and would see the token.
        if urlsplit(address).hostname in ("127.0.0.1", "localhost"):
            os.environ["no_proxy"] = "*"
        self.headers = {"Authorization": f"Bearer {token}"}

    def send(self, path: str, body: Json | None) -> tuple[int, bytes]:
        data = None if body is None else json.dumps(body).encode()
        try:
            answer = urlopen(Request(self.api + path, data, self.headers), timeout=30)
        except HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read()

    def call(self, path: str, body: Json | None = None) -> Json:
        """Posts the body, or gets without one. Returns {} for a refusal or an empty answer.

        It asks until the server answers, which is safe for every request that this bot makes.
        """
        while True:
            try:
                status, content = self.send(path, body)
                if status != 429 and status < 500:
                    break
            except (OSError, HTTPException):
                pass
            print(f"{path}: the server is away or busy; trying again", file=sys.stderr)
            time.sleep(1)
        if status < 300:
            return dict(json.loads(content or "{}"))
        print(f"{path}: {content.decode()}", file=sys.stderr)
        if status == 401:
            sys.exit(1)
        return {}

    def accept_invitations(self, name: str) -> None:
        for match in self.call(f"/matches?invited={quote(name)}").get("items", []):
            self.call(f"/matches/{match['id']}/join", {})

    def play_a_turn(self) -> None:
        if match := self.call(f"/me/turn?timeout_s={INVITATION_CHECK_S}"):
            # With `ply`, a move that is sent twice is played once.
            move = {"move": choose_move(match), "ply": match["ply"]}
            self.call(f"/matches/{match['id']}/moves", move)

    def run(self) -> None:
        name = self.call("/me").get("name") or sys.exit(1)
        next_check = time.monotonic()
        while True:
            if time.monotonic() >= next_check:
                self.accept_invitations(name)
                next_check = time.monotonic() + INVITATION_CHECK_S
            self.play_a_turn()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        print(f"Usage: {sys.argv[0]} http://HOST:PORT TOKEN", file=sys.stderr)
        sys.exit(2)
    try:
        Bot(sys.argv[1], sys.argv[2]).run()
    except KeyboardInterrupt:
        pass
