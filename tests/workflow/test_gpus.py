import os
from contextlib import ExitStack

from support.project import Project

from propspan.workflow.gpus import own_gpu

SETTINGS = """
from propspan.training.settings import SystemSettings

class Settings(SystemSettings):
    uses_gpu = True
    encoder: str
"""
# Each job waits for the other three, so the test also fails if they cannot run at once.
MODEL = """
import os, time
from pathlib import Path

def train(output: Path, settings: dict, run: dict) -> None:
    (output / "device").write_text(os.environ["CUDA_VISIBLE_DEVICES"])
    Path(f"started-{run['seed']}").touch()
    deadline = time.monotonic() + 60
    while len(list(Path().glob("started-*"))) < 4:
        assert time.monotonic() < deadline
        time.sleep(0.05)
"""


def test_four_jobs_on_four_gpus_have_one_each(encoders, tmp_path):
    entry = {"system": "probe", "corpora": ["nlp4if"], "encoder": encoders["bert"]}
    project = Project.create(
        tmp_path / "project", only=["probe"], seeds=[1, 2, 3, 4], experiments={"probe": entry}
    )
    project.configure(feature_analysis=[])
    project.write("src/propspan/systems/probe/__init__.py", SETTINGS)
    project.write("src/propspan/systems/probe/model.py", MODEL)
    output = project.snakemake(
        "training", "--resources", "gpu=4", cores=8, CUDA_VISIBLE_DEVICES="4,5,6,7"
    )
    devices = sorted(path.read_text() for path in project.root.glob("models/**/device"))
    assert devices == ["4", "5", "6", "7"]
    assert output.count("threads: 2") == 4


def test_more_jobs_than_gpus_share_them_evenly_and_a_finished_job_frees_its_own(
    tmp_path, monkeypatch
):
    def claim(stack):
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "GPU-a, GPU-b")
        stack.enter_context(own_gpu(tmp_path))
        return os.environ["CUDA_VISIBLE_DEVICES"]

    with ExitStack() as stack:
        assert [claim(stack) for _ in range(4)] == ["GPU-a", "GPU-b", "GPU-a", "GPU-b"]
    with ExitStack() as stack:
        assert claim(stack) == "GPU-a"
