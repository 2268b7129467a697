import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache_of_rounded_layers(tmp_path_factory):
    """Tiny detectors must not push the user's own models out of the cache."""
    folder = str(tmp_path_factory.mktemp("assets"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_ASSETS_CACHE", folder)
        patch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", folder)
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one worker: a file's, and all of the workflow's."""
    for item in items:
        group = "workflow" if item.path.parent.name == "workflow" else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


def folder_from_environment(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable]).resolve()


@pytest.fixture(scope="session")
def mirror():
    """The real corpora and lexicons, as their addresses deliver them."""
    return folder_from_environment("PROPSPAN_MIRROR")


@pytest.fixture(scope="session")
def scorer_references():
    """Prediction files whose results under the official scorers are known."""
    return folder_from_environment("PROPSPAN_SCORER_REFERENCES")


@pytest.fixture(scope="session")
def encoders(tmp_path_factory):
    """The folders of tiny random encoders, by architecture."""
    from support.encoders import TinyEncoders

    return TinyEncoders(tmp_path_factory.mktemp("encoders"))


@pytest.fixture(scope="session")
def overfitted(encoders, tmp_path_factory):
    """A tiny detector that knows its few training articles by heart."""
    from support.detectors import overfit

    return overfit(tmp_path_factory.mktemp("overfitted"), encoders["roberta"])
