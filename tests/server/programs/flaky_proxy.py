"""Stands before the server on the given loopback port, and mistreats three POSTs in four."""

import itertools
import socket
import socketserver
import sys
import threading
from contextlib import suppress

FATES = itertools.cycle(["429", "502", "lost", "passed"])


def pass_answers(server: socket.socket, client: socket.socket, lose: threading.Event) -> None:
    with suppress(OSError):
        while (answer := server.recv(65536)) and not lose.is_set():
            client.sendall(answer)
        client.shutdown(socket.SHUT_RDWR)


class Relay(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        lose = threading.Event()
        with suppress(OSError), socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as server:
            threading.Thread(target=pass_answers, args=(server, self.request, lose)).start()
            while request := self.request.recv(65536):
                fate = next(FATES) if request.startswith(b"POST") else "passed"
                print(fate, flush=True)
                if fate.isdigit():
                    self.request.sendall(f"HTTP/1.0 {fate} No\r\n\r\n".encode())
                    break
                if fate == "lost":
                    lose.set()
                server.sendall(request)
            server.shutdown(socket.SHUT_RDWR)


with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
    print(f"proxy on http://127.0.0.1:{proxy.server_address[1]}", flush=True)
    proxy.serve_forever()
