"""A stand-in for Hugging Face on loopback, which serves one model and fails on request."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from huggingface_hub import close_session, constants

NAME, COMMIT = "someone/tiny", "c0ffee" + "0" * 34


class HubHandler(BaseHTTPRequestHandler):
    """Serves `server.files`. Each download first takes a fault from `server.faults`, if any."""

    def do_HEAD(self):
        name, _, rest = self.path[1:].partition("/resolve/")
        revision, _, file = rest.partition("/")
        self.server.requests.append((self.command, file))
        if name != NAME:
            return self.answer(401, error="RepoNotFound")
        if revision not in ("main", COMMIT):
            return self.answer(404, error="RevisionNotFound")
        if file not in self.server.files:
            return self.answer(404, error="EntryNotFound")
        content = self.server.files[file]
        if self.command == "HEAD":
            return self.answer(200, content)
        match self.server.faults.pop(0) if self.server.faults else None:
            case "silence":
                self.server.closing.wait()
            case "drop":
                self.answer(200, content)
            case int(status):
                self.answer(status)
            case None:
                self.answer(200, content)
                self.wfile.write(content)
        return None

    def do_GET(self):
        self.do_HEAD()

    def answer(self, status, content=b"", error=None):
        self.send_response(status)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        if error and not self.server.is_mirror:
            self.send_header("X-Error-Code", error)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def loopback_hub(monkeypatch, cache, files):
    """Point huggingface_hub at a server with these files, an empty cache and no pauses."""
    with ThreadingHTTPServer(("127.0.0.1", 0), HubHandler) as server:
        server.files, server.faults, server.requests = files, [], []
        server.closing, server.is_mirror = threading.Event(), False
        endpoint = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, endpoint)
        for name, value in {
            "ENDPOINT": endpoint,
            "HUGGINGFACE_CO_URL_TEMPLATE": template,
            "HF_HUB_CACHE": str(cache),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
            "HF_HUB_DISABLE_TELEMETRY": True,
        }.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("time.sleep", lambda seconds: None)
        close_session()  # A session reads the proxy settings when it opens.
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            close_session()
