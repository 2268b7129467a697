import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
import requests

PATIENCE_S = 300


@pytest.fixture
def start_mlflow(tmp_path):
    """`start_mlflow(*arguments)` starts an MLflow server on loopback, and gives its address."""
    servers = []

    def start(*arguments):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        command = ["mlflow", *arguments, "--host", "127.0.0.1", "--port", str(port)]
        environment = os.environ | {
            "MLFLOW_DISABLE_TELEMETRY": "true",
            # It would start a process for each kind of background job.
            "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        }
        server = subprocess.Popen(command, cwd=tmp_path, env=environment, start_new_session=True)
        servers.append(server)
        address = f"http://127.0.0.1:{port}"
        for _ in range(PATIENCE_S):
            assert server.poll() is None
            try:
                requests.get(f"{address}/health", timeout=PATIENCE_S)
                return address
            except requests.ConnectionError:
                time.sleep(1)
        pytest.fail("MLflow did not start")

    yield start
    for server in servers:
        if server.poll() is None:
            os.killpg(server.pid, signal.SIGTERM)
            server.wait()
