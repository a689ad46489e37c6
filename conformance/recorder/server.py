"""The server that every browser uses as its HTTP proxy.

So any host name works without DNS, and all else that a browser asks for is refused locally.
"""

import contextlib
import socketserver
import threading
import time
from collections import Counter
from urllib.parse import urlsplit

from .casefile import Json, body_of

LOOPBACK = "127.0.0.1"


class CaseServer(socketserver.ThreadingTCPServer):
    """Loopback proxy that answers from the case list and never forwards."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, cases: list[Json]) -> None:
        super().__init__((LOOPBACK, 0), CaseHandler)
        self.cases = {case["id"]: case for case in cases}
        self.requests: Counter[str] = Counter()
        self.port = self.server_address[1]
        threading.Thread(target=self.serve_forever, daemon=True).start()


class CaseHandler(socketserver.StreamRequestHandler):
    server: CaseServer
    disable_nagle_algorithm = True
    timeout = 60

    def handle(self) -> None:
        # Browsers drop connections when they reload or give up on a response.
        with contextlib.suppress(OSError):
            request = self.rfile.readline().decode("latin-1").split()
            while self.rfile.readline().strip():
                pass
            if len(request) == 3:
                self.route(request[0], urlsplit(request[1]).path)

    def route(self, method: str, path: str) -> None:
        kind, _, case_id = path.lstrip("/").partition("/")
        case = self.server.cases.get(case_id) if method == "GET" else None
        if case and kind == "case":
            self.server.requests[case_id] += 1
            self.respond(case["headers"], body_of(case), case.get("chunks", []))
        elif case and kind == "parent":
            self.respond(case["parent"]["headers"], body_of(case["parent"]), [])
        else:
            self.respond([], b"", [], status="404 Not Found")

    def respond(
        self, headers: list[str], body: bytes, chunks: list[Json], status: str = "200 OK"
    ) -> None:
        fixed = [f"Content-Length: {len(body)}", "Cache-Control: no-store", "Connection: close"]
        pending = "\r\n".join([f"HTTP/1.1 {status}", *headers, *fixed, "", ""]).encode("latin-1")
        start = 0
        for chunk in chunks:
            self.connection.sendall(pending + body[start : chunk["offset"]])
            time.sleep(chunk["delay_ms"] / 1000)
            pending, start = b"", chunk["offset"]
        self.connection.sendall(pending + body[start:])
