"""Serves the site on loopback. It serves only the site's routes, and never reads a path that it is sent."""

import json
import mimetypes
import secrets
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from atlas.diagnostics import AtlasError, Problem, file_problem, user_error
from atlas.jobs.graph import Job

_HOST = "127.0.0.1"
_OUR_NAMES = (_HOST, "localhost")
_SCRIPT, _NEWS = "/-/reload.js", "/-/news"
_WAIT_SECONDS = 25
_BLANK_PAGE = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Sector Atlas</title><body></body></html>'


class Preview(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # Elsewhere this only allows a quick restart. On Windows it would let two servers share the port.
        self.allow_reuse_address = not sys.platform.startswith("win")
        super().server_bind()

    def __init__(self, port: int, make: Callable[[Job], bytes], tell: Callable[[Iterable[Problem]], None]) -> None:
        try:
            super().__init__((_HOST, port), _Handler)
        except OSError as error:
            raise user_error(f"port {port} cannot be used: {error.strerror}.", "Choose another with --port.") from None
        self.address = f"http://{_HOST}:{self.server_address[1]}/"
        self.changed = threading.Condition()
        self._make, self._tell = make, tell
        self.routes: dict[str, Job] = {}
        self._has_built = False
        self._last_good: dict[str, bytes] = {}
        self.problems: list[Problem] = []
        self.build = self.event = secrets.token_hex(4)  # of the files, and of the files and errors

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Prints a request's traceback, unless the browser hung up or Ctrl-C has closed the server under it."""
        if not isinstance(sys.exception(), ConnectionError) and self.fileno() >= 0:
            super().handle_error(request, client_address)

    def show_first(self, routes: dict[str, Job]) -> None:
        """Serves a few routes before the first build. A request for any other waits for that."""
        with self.changed:
            self.routes = routes
            self.changed.notify_all()

    def show(self, routes: dict[str, Job], digest: str, warnings: Iterable[Problem]) -> None:
        """Serves these routes from now on. Open pages reload if the digest of what they are made from has changed."""
        with self.changed:
            self.routes, self.build, self._has_built = routes, digest, True
            self.show_problems(warnings)

    def show_failed_build(self, problems: Iterable[Problem]) -> None:
        with self.changed:
            self.routes, self._has_built = self.routes if self._has_built else {}, True
            self.show_problems(problems)

    def show_problems(self, problems: Iterable[Problem]) -> None:
        """Shows errors and warnings over the last good site."""
        with self.changed:
            self.problems, self.event = list(dict.fromkeys(problems)), secrets.token_hex(4)
            self.changed.notify_all()

    def news(self, seen: str) -> bytes:
        with self.changed:
            self.changed.wait_for(lambda: self.event != seen and self._has_built, _WAIT_SECONDS)
            said = {f"{kind}s": [str(p) for p in self.problems if p.severity == kind] for kind in ("error", "warning")}
            return json.dumps({"event": self.event, "build": self.build, **said}).encode()

    def page(self, name: str) -> tuple[HTTPStatus, str, bytes]:
        with self.changed:
            self.changed.wait_for(lambda: name in self.routes or self._has_built)
            routes, build = self.routes, self.build
        found = name in routes  # the service worker has no route, as a saved copy would hide the referee's edits
        kind = (mimetypes.guess_type(name)[0] or "application/octet-stream") if found else "text/html"
        data = self._file(name if found else "404.html", routes) if routes else _BLANK_PAGE
        if kind == "text/html":
            data = data.replace(b"</body>", f'<script src="{_SCRIPT}" data-build="{build}"></script></body>'.encode())
        return HTTPStatus.OK if found or not routes else HTTPStatus.NOT_FOUND, kind, data

    def _file(self, name: str, routes: dict[str, Job]) -> bytes:
        """Makes a file. If a template or a picture fails, shows the error over the last good copy."""
        try:
            self._last_good[name] = self._make(routes[name])
        except (AtlasError, OSError) as error:
            problems = error.problems if isinstance(error, AtlasError) else [file_problem(error)]
            self.show_problems([*self.problems, *problems])
            self._tell(problems)
        return self._last_good.get(name, _BLANK_PAGE)


class _Handler(BaseHTTPRequestHandler):
    server: Preview

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        # A page elsewhere can point its own name at this computer, and would then be allowed to read ours.
        if self.headers.get("Host", "").rsplit(":", 1)[0].lower() not in _OUR_NAMES:
            self._send(HTTPStatus.FORBIDDEN, "text/plain", f"Open {self.server.address}".encode())
        elif self.headers.get("Sec-Fetch-Site") == "cross-site" and self.headers.get("Sec-Fetch-Dest") != "document":
            self._send(HTTPStatus.FORBIDDEN, "text/plain", b"Other sites may not load these files.")
        elif url.path == _NEWS:
            self._send(HTTPStatus.OK, "application/json", self.server.news(url.query))
        elif url.path == _SCRIPT:
            self._send(HTTPStatus.OK, "text/javascript", Path(__file__).with_name("reload.js").read_bytes())
        else:
            self._send(*self.server.page(unquote(url.path).removeprefix("/") + "index.html" * url.path.endswith("/")))

    def _send(self, status: HTTPStatus, kind: str, data: bytes) -> None:
        with suppress(ConnectionError):  # the browser has moved on
            self.send_response(status)
            self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are of no interest to a referee."""
