import pytest
from support.project import Project


@pytest.fixture(scope="session")
def finished(encoders, tmp_path_factory):
    """A project whose tiny study has run. Tests that change anything take `project`."""
    project = Project.create(
        tmp_path_factory.mktemp("finished") / "project",
        only=["lr-s", "lr-m", "bert-lr-pa", "argumentative"],
        feature_analysis=[],
        exploration=[],
        encoders={"bert": encoders["bert"]},
        feature_groups={"argumentation": {"classifiers": ["argumentative"]}},
    )
    project.snakemake()
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "project")
