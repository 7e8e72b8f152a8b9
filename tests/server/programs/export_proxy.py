"""Stands before the server on the given loopback port. The further arguments are the fates of the
exports in turn, and the last is that of all that follow. Other requests pass."""

import gzip
import http.client
import http.server
import sys
import threading

PORT = int(sys.argv[1])
FATES = sys.argv[2:]


class Relay(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        fate = "pass"
        if self.path.startswith("/v1/export"):
            fate = FATES.pop(0) if len(FATES) > 1 else FATES[0]
        print(f"{fate}: {self.headers['Accept-Encoding']} {self.path}", flush=True)
        if fate.isdigit():
            self.send_response(int(fate))
            self.send_header("Retry-After", "1" if fate == "429" else "0")
            self.end_headers()
            return
        server = http.client.HTTPConnection("127.0.0.1", PORT)
        server.request("GET", self.path)
        answer = server.getresponse()
        body = answer.read()
        self.send_response(answer.status)
        for name, value in answer.getheaders():
            if name.lower().startswith("morpion-") and fate != "bare":
                self.send_header(name.lower(), value)
        self.send_body(fate, body)

    def send_body(self, fate: str, body: bytes) -> None:
        first_line = body[: body.find(b"\n") + 1]
        line_and_a_bit = body[: len(first_line) + 40]
        if fate == "pass":
            body = gzip.compress(body)
            self.send_header("Content-Encoding", "gzip")
        if fate in ("drop", "stall"):
            self.send_header("Content-Length", str(len(body) + 1))
        self.end_headers()
        # Without a length, an answer that is cut short passes for whole.
        sent = {
            "drop": line_and_a_bit,
            "stall": line_and_a_bit,
            "tear": line_and_a_bit,
            "shorten": first_line,
            "garble": first_line + b"<html>\n",
        }
        self.wfile.write(sent.get(fate, body))
        if fate == "stall":
            print("stalled", flush=True)
            threading.Event().wait()

    def log_message(self, format: str, *args: object) -> None:
        pass


with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Relay) as proxy:
    print(f"proxy on http://127.0.0.1:{proxy.server_address[1]}", flush=True)
    proxy.serve_forever()
