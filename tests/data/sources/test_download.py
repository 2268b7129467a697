import hashlib
import io
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from propspan.core.errors import UserError
from propspan.data.sources import download as module
from propspan.data.sources.download import download
from propspan.data.sources.source import Archive, Source

HELLO = b"hello\n"
HELLO_SHA256 = "5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03"
HELLO_GIT_BLOB = "ce013625030ba8dba906f756967f9e9ca394464a"  # From `git hash-object`.
CONTENT_DIGEST = hashlib.sha256(
    f"{HELLO_SHA256}  a.labels\n{HELLO_SHA256}  train/b.txt\n".encode()
).hexdigest()
LISTED = {"repo/data/train/b.txt": HELLO, "repo/data/a.labels": HELLO}
UNLISTED = {
    "repo/README.labels": b"outside the root",
    "repo/data/train/notes.md": b"no pattern",
    "repo/data/train/deeper/c.txt": b"a star does not cross a slash",
    "repo/data/old/train/d.txt": b"patterns start at the root",
    "repo/data/../escape.txt": b"would match */*.txt",
}


class Handler(BaseHTTPRequestHandler):
    """Gives the server's replies in turn, and repeats the last."""

    def do_GET(self):
        replies = self.server.replies
        reply = replies[min(self.server.requests, len(replies) - 1)]
        self.server.requests += 1
        if reply == "slow":
            self.server.closing.wait(5.5)
            reply = HELLO
        if reply == "silence":
            self.server.closing.wait()
        elif reply == "hang up":
            self.close_connection = True
        elif isinstance(reply, int):
            self.send_error(reply)
        else:
            body, length = (HELLO[:2], len(HELLO)) if reply == "cut short" else (reply, len(reply))
            self.send_response(200)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("PROPSPAN_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time.sleep", lambda seconds: None)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests, server.closing = [HELLO], 0, threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def source(server):
    return Source(
        name="greeting",
        address=f"http://127.0.0.1:{server.server_port}/latest",
        file="hello.txt",
        checksum=HELLO_SHA256,
        publishers="The Greeters",
        terms="Research only",
    )


@pytest.fixture
def output(tmp_path_factory):
    return tmp_path_factory.mktemp("output")


def files_in(folder):
    paths = (path for path in folder.rglob("*") if not path.is_dir())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def as_archive(source, file):
    archive = Archive(root="repo/data", members=("*/*.txt", "*.labels"))
    fields = {"checksum": CONTENT_DIGEST, "checksum_kind": "content", "archive": archive}
    return source.model_copy(update={"file": file, **fields})


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
        link = tarfile.TarInfo("repo/data/link.labels")
        link.type, link.linkname = tarfile.SYMTYPE, "a.labels"
        archive.addfile(link)
    return buffer.getvalue()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        archive.mkdir("repo/data/folder.labels")
    return buffer.getvalue()


@pytest.mark.parametrize("kind, checksum", [("sha256", HELLO_SHA256), ("git-blob", HELLO_GIT_BLOB)])
def test_a_file_is_verified_and_saved_under_its_name(server, source, output, kind, checksum):
    source = source.model_copy(update={"checksum_kind": kind, "checksum": checksum})
    server.replies = [b"hullo\n", HELLO]
    with pytest.raises(UserError, match=f"altered.*{checksum}"):
        download(output, source)
    assert files_in(output) == {}
    download(output, source)
    assert files_in(output) == {"hello.txt": HELLO}


@pytest.mark.parametrize("file, pack", [("a.tar.gz", tarred), ("a.zip", zipped)])
class TestArchives:
    def test_only_listed_members_are_unpacked(self, server, source, output, file, pack):
        server.replies = [pack(LISTED | UNLISTED)]
        download(output, as_archive(source, file))
        assert files_in(output) == {"a.labels": HELLO, "train/b.txt": HELLO}

    @pytest.mark.parametrize("name", ["repo/data/a.labels", "repo/data/extra.labels"])
    def test_a_changed_or_added_member_is_refused(self, server, source, output, file, pack, name):
        server.replies = [pack(LISTED | {name: b"other"})]
        with pytest.raises(UserError, match="altered"):
            download(output, as_archive(source, file))
        assert files_in(output) == {}

    def test_half_an_archive_is_refused(self, server, source, output, file, pack):
        whole = pack(LISTED)
        server.replies = [whole[: len(whole) // 2]]
        with pytest.raises(UserError, match="not a readable archive"):
            download(output, as_archive(source, file))


def test_passing_faults_are_retried(server, source, output):
    server.replies = [503, "cut short", "hang up", HELLO]
    download(output, source)
    assert files_in(output) == {"hello.txt": HELLO}


def test_a_slow_server_is_waited_for(server, source, output):
    server.replies = ["slow"]
    download(output, source)
    assert (files_in(output), server.requests) == ({"hello.txt": HELLO}, 1)


@pytest.mark.parametrize(
    "reply, cause",
    [
        (404, "404 Not Found"),
        ("silence", "silent"),
        ("cut short", "dropped"),
        ("hang up", "dropped"),
    ],
)
def test_a_failure_says_what_to_do(server, source, output, monkeypatch, reply, cause):
    monkeypatch.setattr(module, "TIMEOUT_SECONDS", 0.2)
    server.replies = [reply]
    with pytest.raises(UserError, match=cause) as failure:
        download(output, source)
    for fact in ("'greeting'", source.address, "Research only", "'hello.txt'", "PROPSPAN_MIRROR"):
        assert fact in str(failure.value)
    assert files_in(output) == {}


def test_a_mirror_replaces_the_network(server, source, output, tmp_path, monkeypatch):
    monkeypatch.setenv("PROPSPAN_MIRROR", str(tmp_path))
    with pytest.raises(UserError, match="No such file"):
        download(output, source)
    (tmp_path / "hello.txt").write_bytes(b"hullo\n")
    with pytest.raises(UserError, match="altered"):
        download(output, source)
    (tmp_path / "hello.txt").write_bytes(HELLO)
    download(output, source)
    assert files_in(output) == files_in(tmp_path) == {"hello.txt": HELLO}
    assert server.requests == 0
