"""Clients that do what the load generator does not. Each visit undoes what it began."""
import http.client
import json
import secrets
import socket
from typing import Any

TIMEOUT_S = 120


class Visitor:
    def __init__(self, port: int) -> None:
        self.port = port
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_S)
        self.ada, self.bob = self.sign_up(), self.sign_up()

    def ask(self, request: str, token: str = "", body: str = "", status: int = 0) -> Any:
        """Requires `status`, or else any 2xx."""
        method, path = request.split()
        headers = {"Idempotency-Key": secrets.token_hex(8)}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        self.connection.request(method, path, body, headers)
        answer = self.connection.getresponse()
        content = answer.read().decode()
        if answer.status != status if status else answer.status // 100 != 2:
            raise RuntimeError(f"{request} {body[:80]}: {answer.status} {content}")
        is_json = answer.getheader("Content-Type") == "application/json"
        return json.loads(content) if is_json else content

    def sign_up(self, body: str = "") -> str:
        return str(self.ask("POST /v1/players", body=body)["token"])

    def create(self, settings: str) -> str:
        return f"/v1/matches/{self.ask('POST /v1/matches', self.ada, settings)['id']}"

    def hang_up_on(self, path: str) -> None:
        with socket.create_connection(("127.0.0.1", self.port), TIMEOUT_S) as connection:
            connection.sendall(f"GET {path} HTTP/1.1\r\nHost: soak\r\n\r\n".encode())
            if "after=" not in path:
                connection.recv(100)

    def abandon(self) -> None:
        match = self.create("game=tempest")
        self.hang_up_on(f"{match}/events")
        self.hang_up_on(f"{match}?after=9")
        self.ask(f"POST {match}/abort", self.ada)

    def lose_on_time(self) -> None:
        match = self.create("game=ultimate&clock.per_move_ms=100")
        self.ask(f"POST {match}/join", self.bob)
        self.ask(f"GET {match}/events")
        rematch = self.ask(f"POST {match}/rematch", self.ada)["id"]
        self.ask(f"POST /v1/matches/{rematch}/abort", self.bob)

    def play_the_computer(self) -> None:
        match = self.create("game=tempest&side=o&computer=3")
        self.ask(f"GET {match}?after=1&format=text")
        self.ask(f"POST {match}/resign", self.ada)
        self.ask("POST /v1/games/ultimate/analysis", self.ada, "moves=e5&time_ms=10")

    def come_and_go(self) -> None:
        token = self.sign_up()
        events = self.ask("POST /v1/tokens", token, "scope=events")["token"]
        self.hang_up_on(f"/v1/me/events?access_token={events}")
        self.ask("PATCH /v1/me", token, f"name=n{secrets.token_hex(8)}")
        self.ask("DELETE /v1/me", token)

    def sign_in(self) -> None:
        credentials = f"name=n{secrets.token_hex(8)}&password=soak"
        self.sign_up(credentials)
        token = self.ask("POST /v1/tokens", body=credentials)["token"]
        self.ask("DELETE /v1/me", token, "current_password=soak")

    def hold_a_tournament(self) -> None:
        settings = "name=Cup&game=ultimate&format=swiss&rounds=1&rated=true&clock.per_move_ms=60000"
        cup = f"/v1/tournaments/{self.ask('POST /v1/tournaments', self.ada, settings)['id']}"
        self.ask(f"POST {cup}/join", self.ada)
        self.ask(f"POST {cup}/join", self.bob)
        self.ask(f"POST {cup}/start", self.ada)
        self.ask(f"POST {cup}/withdraw", self.bob)
        self.ask(f"GET {cup}/standings?format=csv")
        self.ask(f"GET /v1/export?format=csv&tournament={cup.split('/')[-1]}")

    def browse(self) -> None:
        for path in ("/", "/healthz", "/v1/matches", "/v1/leaderboard?game=ultimate", "/v1/me"):
            self.ask(f"GET {path}", self.ada)
        self.hang_up_on("/v1/export")

    def err(self) -> None:
        self.ask("POST /v1/matches", self.ada, '{"game": [', 400)
        self.ask("GET /v1/me", "no-token", status=401)
        self.ask("GET /v1/matches/missing/events", status=404)
        self.ask("POST /v1/games/ultimate/replay", body="moves=e5,e5", status=422)

    def visit(self) -> None:
        self.lose_on_time()
        self.come_and_go()
        self.err()
        self.sign_in()
        self.play_the_computer()
        self.hold_a_tournament()
        self.browse()
