import json
from http.client import HTTPConnection
from threading import Event, Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from support.phrases import PhraseDetector
from werkzeug.test import encode_multipart

from propspan.core.errors import UserError
from propspan.detector.server.app import create_app
from propspan.detector.server.listening import listening
from propspan.detector.server.worker import DetectionWorker

PATIENCE = 60


class HesitantDetector(PhraseDetector):
    """Waits at an article that starts with WAIT until it is let go, and breaks at BREAK."""

    def __init__(self):
        self.waiting, self.let_go, self.seen = Event(), Event(), []

    def detect_all(self, articles, *arguments, **options):
        for article in articles:
            self.seen.append(article.id)
            if article.text.startswith("WAIT"):
                self.waiting.set()
                self.let_go.wait(PATIENCE)
            if article.text.startswith("BREAK"):
                raise RuntimeError("broken")
            yield from super().detect_all([article], *arguments, **options)


class RunningServer:
    """A server on a free loopback port, with a client for it."""

    def __init__(self, address, detector, loads):
        self.address, self.detector, self.loads = address, detector, loads

    def start(self, path, body=None, form=None, headers=None):
        """Send a request, and give the connection. A dict as the body goes as JSON."""
        headers = dict(headers or {})
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        if form is not None:
            boundary, body = encode_multipart(form)
            headers["Content-Type"] = f'multipart/form-data; boundary="{boundary}"'
        connection = HTTPConnection(urlsplit(self.address).netloc, timeout=PATIENCE)
        connection.request("GET" if body is None else "POST", path, body, headers)
        return connection

    def ask(self, *arguments, **options):
        with self.start(*arguments, **options).getresponse() as response:
            body = response.read()
        is_json = response.headers.get_content_type() == "application/json"
        return SimpleNamespace(
            status=response.status,
            headers=response.headers,
            body=body,
            json=json.loads(body) if is_json else None,
        )


@pytest.fixture
def server():
    detector, loads = HesitantDetector(), []

    def load():
        loads.append("phrases")
        return detector

    def fail():
        raise UserError("The weights are damaged.")

    worker = DetectionWorker({"phrases": load, "damaged": fail})
    Thread(target=worker.run, daemon=True).start()
    with listening(create_app(worker), 0) as address:
        yield RunningServer(address, detector, loads)
    detector.let_go.set()
    worker.stop()
