import json
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from propspan.detector.server.worker import DetectionWorker


@pytest.fixture
def workers(monkeypatch):
    """The worker of each `serve`, which ends at once."""
    seen = []
    monkeypatch.setattr(DetectionWorker, "run", lambda worker: seen.append(worker))
    return seen


def test_the_command_answers_until_it_is_interrupted():
    line = [sys.executable, "-m", "propspan", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as serve:
        try:
            connection = HTTPConnection(urlsplit(serve.stdout.readline().strip()).netloc)
            connection.request("GET", "/api/models")
            assert json.load(connection.getresponse())["models"][:2] == ["accurate", "fast"]
            serve.send_signal(signal.SIGTERM)
            _, said = serve.communicate(timeout=60)
        finally:
            serve.kill()
    assert said == "propspan: the page is at that address until you press Ctrl-C\n"


def test_a_named_model_is_the_only_one_and_loads_with_its_options(command, workers, loads):
    assert command("serve --no-browser --port 0 --model fast --encoder e --device cpu")[0] == 0
    [(name, load)] = workers[0].loaders.items()
    assert (name, loads) == ("fast", [])
    load()
    assert loads == [("fast", "e", "cpu", None)]


def test_a_taken_port_and_a_missing_model_are_named(command, workers):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, said = command(f"serve --no-browser --port {taken.getsockname()[1]}")
    assert status == 1 and "Choose another with --port" in said
    status, _, said = command("serve --no-browser --model nowhere")
    assert status == 1 and "nowhere is no released model" in said
    assert command("serve --no-browser --port 70000")[0] == 2
    assert workers == []
