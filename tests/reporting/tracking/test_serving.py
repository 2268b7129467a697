import json
import shutil
import subprocess
import sys

import requests

from propspan import DetectedSpan, Detector

GERMAN = "Die Regierung hat am Montag ein neues Gesetz beschlossen, das viele Bürger ablehnen. " * 4


def test_a_registered_detector_answers_over_http(overfitted, start_mlflow, tmp_path, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tmp_path}/mlflow.db")
    folder = shutil.copytree(overfitted.folder, tmp_path / "english")
    manifest = json.loads((folder / "detector.json").read_bytes()) | {"languages": ["en"]}
    (folder / "detector.json").write_text(json.dumps(manifest))
    register = [sys.executable, "-m", "propspan", "register", "--model", folder]
    subprocess.run(register, check=True, cwd=tmp_path)
    model = ["-m", "models:/propspan/latest", "--env-manager", "local"]
    address = start_mlflow("models", "serve", *model)

    def ask(*texts, **params):
        body = {"inputs": texts} | ({"params": params} if params else {})
        return requests.post(f"{address}/invocations", json=body, timeout=120)

    text = overfitted.run.corpus.train[0].text
    foreign, marked, blank = ask(GERMAN, text, "").json()["predictions"]
    expected = Detector.load(overfitted.folder).detect(text).spans
    assert [DetectedSpan(**span) for span in marked["spans"]] == list(expected) != []
    assert blank == {"spans": [], "sentences": []}
    assert list(foreign) == ["error"]
    assert "German" in foreign["error"]
    assert len(ask(GERMAN, language="en").json()["predictions"][0]["sentences"]) == 4
    assert ask(GERMAN, language="de").status_code == 400
