import json
import socket
import subprocess
import sys

import pytest
from huggingface_hub import constants
from support.hub import COMMIT, NAME, loopback_hub

from propspan.core.errors import UserError
from propspan.nn.downloads import fetch_encoder, fetch_file, find_file

FILES = {"config.json": b"{}", "tokenizer.json": b"words", "model.safetensors": b"weights"}


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with loopback_hub(monkeypatch, tmp_path / "cache", dict(FILES)) as server:
        yield server


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_an_encoder_is_fetched_once_and_without_second_copies_of_its_weights(hub):
    hub.files["pytorch_model.bin"] = b"the same weights"
    folder = fetch_encoder(NAME)
    assert (folder.name, files_in(folder)) == (COMMIT, FILES)
    hub.requests.clear()
    assert fetch_encoder(NAME) == fetch_encoder(f"{NAME}@{COMMIT}") == folder
    assert hub.requests == []


@pytest.mark.parametrize("is_mirror", [False, True], ids=["named errors", "bare 404s"])
def test_a_vocabulary_and_older_weights_in_shards_do_too(hub, is_mirror):
    hub.is_mirror = is_mirror
    index = json.dumps({"weight_map": {"a": "1.bin", "b": "2.bin"}}).encode()
    hub.files = {"config.json": b"{}", "vocab.json": b"words", "merges.txt": b"merges"}
    hub.files |= {"pytorch_model.bin.index.json": index, "1.bin": b"a", "2.bin": b"b"}
    assert files_in(fetch_encoder(NAME)) == hub.files
    hub.requests.clear()
    assert files_in(fetch_encoder(NAME)) == hub.files
    assert (find_file(NAME, "tokenizer.json"), hub.requests) == (None, [])


def test_weights_that_a_mirror_lacked_are_asked_for_again(hub):
    hub.is_mirror = True
    del hub.files["model.safetensors"]
    with pytest.raises(UserError, match="no weights"):
        fetch_encoder(NAME)
    hub.files = dict(FILES)
    assert files_in(fetch_encoder(NAME)) == FILES


@pytest.mark.parametrize("file", FILES)
def test_a_missing_part_is_named(hub, file):
    del hub.files[file]
    assert find_file(NAME, file) is None
    with pytest.raises(UserError, match=f"it has no.* {file}"):
        fetch_encoder(NAME)


def test_passing_faults_are_retried(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 1)
    hub.faults = ["drop", 503, "silence", 502]
    assert fetch_file(NAME, "model.safetensors").read_bytes() == b"weights"
    assert hub.faults == []


@pytest.mark.parametrize(
    ("fault", "cause"), [("drop", "dropped"), ("silence", "too slow"), (503, "answered 503")]
)
def test_a_lasting_fault_gives_one_line(hub, monkeypatch, caplog, fault, cause):
    if fault == "silence":
        monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.1)
    hub.faults = [fault] * 100
    with pytest.raises(UserError, match=cause) as failure:
        fetch_encoder(NAME)
    assert "\n" not in str(failure.value)
    assert caplog.messages == []
    hub.faults.clear()
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 10)
    assert files_in(fetch_encoder(NAME)) == FILES


@pytest.mark.parametrize(
    ("encoder", "cause"),
    [
        ("someone/tinny", "no such model"),
        (f"{NAME}@v2", "the model exists, but has no revision v2"),
        ("./models/gone", "neither a folder nor a name"),
    ],
)
def test_a_wrong_name_is_not_blamed_on_the_network(hub, encoder, cause):
    with pytest.raises(UserError, match=cause):
        fetch_encoder(encoder)
    assert len(hub.requests) <= 1


def test_a_server_that_refuses_connections_is_named(hub):
    hub.shutdown()
    hub.socket.shutdown(socket.SHUT_RDWR)  # The port stays ours, but nothing listens on it.
    with pytest.raises(UserError, match="cannot be reached"):
        fetch_encoder(NAME)


def test_offline_mode_is_named(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(UserError, match="HF_HUB_OFFLINE"):
        fetch_encoder(NAME)


def test_a_folder_is_used_where_it_is(hub, tmp_path):
    with pytest.raises(UserError, match=r"no config\.json"):
        fetch_encoder(str(tmp_path))
    (tmp_path / "config.json").write_text("{}")
    assert (fetch_encoder(str(tmp_path)), hub.requests) == (tmp_path, [])


def test_it_imports_no_heavy_library():
    check = (
        "import sys, propspan.nn.downloads; assert not {'torch', 'transformers'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
