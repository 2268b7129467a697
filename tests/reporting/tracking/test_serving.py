import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import requests

from propspan import DetectedSpan, Detector


def test_a_registered_detector_answers_over_http(overfitted, tmp_path):
    tools = Path(sys.executable).parent
    environment = os.environ | {
        "MLFLOW_TRACKING_URI": f"sqlite:///{tmp_path}/mlflow.db",
        "MLFLOW_DISABLE_TELEMETRY": "true",
        "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}",
    }
    options = {"cwd": tmp_path, "env": environment}
    subprocess.run(["propspan", "register", "--model", overfitted.folder], check=True, **options)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    serve = f"mlflow models serve -m models:/propspan/latest --env-manager local -p {port}"
    server = subprocess.Popen(serve.split(), start_new_session=True, **options)
    text = overfitted.run.corpus.train[0].text
    try:
        for _ in range(120):
            assert server.poll() is None
            try:
                url = f"http://127.0.0.1:{port}/invocations"
                response = requests.post(url, json={"inputs": [text, ""]}, timeout=60)
                break
            except requests.ConnectionError:
                time.sleep(1)
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()

    marked, blank = json.loads(response.text)["predictions"]
    expected = Detector.load(overfitted.folder).detect(text).spans
    assert [DetectedSpan(**span) for span in marked["spans"]] == list(expected) != []
    assert blank == {"spans": [], "sentences": []}
