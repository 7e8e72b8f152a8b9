"""Stands before the server on the given loopback port, and changes a word of each pupil.py."""

import socket
import socketserver
import sys
import threading
from contextlib import suppress


def pass_on(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        while block := source.recv(65536):
            sink.sendall(block.replace(b"HABIT", b"ORBIT"))
        sink.shutdown(socket.SHUT_RDWR)


class Relay(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as server:
            threading.Thread(target=pass_on, args=(server, self.request)).start()
            pass_on(self.request, server)


with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
    print(f"proxy on http://127.0.0.1:{proxy.server_address[1]}", flush=True)
    proxy.serve_forever()
