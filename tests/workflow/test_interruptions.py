"""A kill, a full disk or a failed experiment loses nothing."""

import hashlib
import os
import signal
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml
from support.project import Project

from propspan.core.receipt import Receipt

RUN = "models/sample/argumentative/essay-sentences/seed-1"
# Saves at every step, says which, and waits at the one that PAUSE_AT names.
PAUSE = """partial.replace(self.path)
        with open("steps", "a") as steps:
            print(len(self.losses), file=steps)
        while os.environ.get("PAUSE_AT") == str(len(self.losses)) and not Path("go").exists():
            time.sleep(0.05)"""


def wait_until(condition, process=None):
    deadline = time.monotonic() + 300
    while not condition():
        assert process is None or process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def pausing(project):
    project.edit("src/propspan/training/checkpoint.py", "CHECKPOINTS = 180", "CHECKPOINTS = 0")
    project.edit("src/propspan/training/checkpoint.py", "partial.replace(self.path)", PAUSE)
    project.write("steps", "")
    return project


def steps_of(project):
    return [int(step) for step in (project.root / "steps").read_text().split()]


@contextmanager
def paused(project, step):
    process = project.start(f"{RUN}.done", PAUSE_AT=str(step))
    try:
        wait_until(lambda: step in steps_of(project), process)
        yield process
    except BaseException:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    finally:
        process.wait()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_training_goes_on_to_the_same_weights_after_kills_and_a_full_disk(pausing, finished):
    for step, kill in (2, signal.SIGTERM), (4, signal.SIGKILL):
        with paused(pausing, step) as process:
            os.killpg(process.pid, kill)
        assert Receipt.of(pausing.root / RUN) == Receipt.of(finished.root / RUN)

    [checkpoint] = pausing.root.glob(f"checkpoints/{RUN}/*/checkpoint.pt")
    checkpoint.with_suffix(".partial").symlink_to("/dev/full")
    output = pausing.snakemake(f"{RUN}.done", succeeds=False)
    assert "No space left on device" in output
    assert "Traceback" not in output

    pausing.snakemake(f"{RUN}.done")
    assert steps_of(pausing)[:8] == [0, 1, 2, 2, 3, 4, 4, 5]
    assert Receipt.of(pausing.root / RUN).content == Receipt.of(finished.root / RUN).content


def test_a_second_run_is_refused_and_a_job_that_outlives_snakemake_is_waited_for(pausing, finished):
    with paused(pausing, 2) as first:
        assert "Another Snakemake" in pausing.snakemake(f"{RUN}.done", succeeds=False)
        first.kill()
        (log := pausing.root / f"logs/{RUN}.log").unlink()
        second = pausing.start(f"{RUN}.done")
        wait_until(log.exists, second)
        pausing.write("go", "")
    assert second.wait() == 0
    assert steps_of(pausing) == sorted(set(steps_of(pausing)))
    assert Receipt.of(pausing.root / RUN).content == Receipt.of(finished.root / RUN).content


def test_a_job_that_ends_after_snakemake_was_killed_is_not_done_again(pausing):
    with paused(pausing, 2) as first:
        first.kill()
        pausing.write("go", "")
    wait_until(lambda: not list(pausing.root.glob(f"checkpoints/{RUN}/*")))
    pausing.snakemake(f"{RUN}.done")
    assert steps_of(pausing) == sorted(set(steps_of(pausing)))
    assert not list(pausing.root.glob("checkpoints/**/*.safetensors"))


def test_half_a_download_is_not_taken_for_the_whole(tmp_path):
    body, stalled = b"word\n" * 10_000, threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if stalled.is_set():
                self.wfile.write(body)
            else:
                self.wfile.write(body[: len(body) // 2])
                stalled.set()
                self.rfile.read()

    project = Project.create(tmp_path / "project", local_sources=None)
    catalog_path = project.root / "src/propspan/data/sources/catalog.yaml"
    catalog, source = yaml.safe_load(catalog_path.read_text()), "data/sample/sources/vad"
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/vad.csv"
        catalog["vad"] |= {"address": address, "checksum": hashlib.sha256(body).hexdigest()}
        catalog_path.write_text(yaml.safe_dump(catalog))

        process = project.start(f"{source}.done", no_proxy="127.0.0.1", TMPDIR=str(tmp_path))
        wait_until(stalled.is_set, process)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        assert not list(project.root.glob(f"{source}*"))
        project.snakemake(f"{source}.done", no_proxy="127.0.0.1")
        server.shutdown()
    assert (project.root / source / catalog["vad"]["file"]).read_bytes() == body


def test_a_loss_that_is_no_number_is_reported_and_the_others_finish(project):
    project.configure(
        only=["lr-s", "lr-m", "frozen-bert"],
        experiments={
            "frozen-bert": {"corpora": ["nlp4if"], "learning_rate": 1e30},
            "lr-m": {"seeds": [1, 2]},
        },
    )
    output = project.snakemake(succeeds=False)
    summary = output[output.index("logs/models/sample/frozen-bert/nlp4if/seed-1.log ends with") :]
    assert "frozen-bert/nlp4if/seed-1: the loss is " in summary
    assert "finished_only=true" in summary
    assert (project.root / "data/sample/scores/lr-m/nlp4if/seed-2/run.json").exists()

    project.snakemake("results", "--config", "finished_only=true")
    table = (project.root / "results/sample/tables/overview.md").read_text()
    assert "| SLC | lr-m |  | nlp4if test | 2 |" in table
    assert "| frozen-bert |  | nlp4if | 0 |  | not run |" in table
    assert "Unfinished, and left out: frozen-bert/nlp4if/seed-1." in table


def test_a_stale_run_does_not_count_as_finished(project):
    project.configure(experiments={"lr-m": {"threshold": 0.4}}, finished_only=True)
    project.snakemake("results")
    assert "lr-m" not in (project.root / "results/sample/scores.csv").read_text()
    assert "lr-m,nlp4if,1" in (project.root / "results/sample/unfinished.csv").read_text()
