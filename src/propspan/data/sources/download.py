"""Fetch a source from its address or from a mirror folder, and verify it."""

import hashlib
import os
import shutil
import tarfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import pooch
import requests
from urllib3.exceptions import ProtocolError, ReadTimeoutError

from propspan.core.errors import UserError
from propspan.data.sources.source import Archive, Source

RETRIES = 3
TIMEOUT_SECONDS = 60
"""How long a server may be silent. One that packs an archive on request takes its time."""

Files = dict[str, bytes]


def download(output: Path, source: Source) -> None:
    """Write the source's file, or its archive's listed members, once their checksum is right."""
    try:
        files = fetch(source)
    except OSError as error:  # The errors of `requests` are among these.
        raise failure(source, f"could not be fetched: {explain(error)}") from error
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise failure(source, "is not a readable archive") from error
    if (found := checksum(source, files)) != source.checksum:
        raise failure(
            source,
            f"is altered or incomplete: its {source.checksum_kind} checksum is {found}, "
            f"not {source.checksum}",
        )
    for name, content in files.items():
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / name).write_bytes(content)


def fetch(source: Source) -> Files:
    """Get a source's files, from the mirror folder if one is set, and otherwise with retries."""
    if mirror := os.environ.get("PROPSPAN_MIRROR"):
        origin, downloader = str(Path(mirror, source.file)), copy_from_mirror
    else:
        origin = source.address
        downloader = pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT_SECONDS)
    with TemporaryDirectory() as scratch:
        fetcher = pooch.Pooch(
            scratch,
            base_url="",
            registry={source.file: None},  # pooch knows only one of our three kinds of checksum.
            urls={source.file: origin},
            retry_if_failed=RETRIES,
        )
        path = Path(fetcher.fetch(source.file, downloader=downloader))
        return unpack(path, source.archive) if source.archive else {path.name: path.read_bytes()}


def copy_from_mirror(origin: str, target: str, _: object) -> None:
    """Copy a file, with the signature of one of pooch's downloaders."""
    shutil.copyfile(origin, target)


def unpack(path: Path, archive: Archive) -> Files:
    """Read an archive's listed members. Only bytes are taken, so no link reaches the disk."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as zipped:
            return {
                name: zipped.read(entry)
                for entry in zipped.infolist()
                if not entry.is_dir() and (name := listed_name(entry.filename, archive))
            }
    with tarfile.open(path) as tarred:
        return {
            name: content.read()
            for member in tarred
            if member.isfile()
            and (name := listed_name(member.name, archive))
            and (content := tarred.extractfile(member))
        }


def listed_name(member: str, archive: Archive) -> str | None:
    """Give a member's path under the root, if a pattern lists it and it stays inside."""
    path = PurePosixPath(member)
    if ".." in path.parts or not path.is_relative_to(archive.root):
        return None
    name = path.relative_to(archive.root)
    # A relative pattern would match the end of any longer path.
    listed = any(("/" / name).match(f"/{pattern}") for pattern in archive.members)
    return str(name) if listed else None


def checksum(source: Source, files: Files) -> str:
    """Compute the kind of checksum that the catalog gives for this source."""
    match source.checksum_kind:
        case "sha256":
            return sha256(files[source.file])
        case "git-blob":
            content = files[source.file]
            return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
        case "content":
            listing = "".join(f"{sha256(files[name])}  {name}\n" for name in sorted(files))
            return sha256(listing.encode())


def sha256(content: bytes) -> str:
    """Give the SHA-256 digest in hexadecimal."""
    return hashlib.sha256(content).hexdigest()


def explain(error: OSError) -> str:
    """Name the cause of a failed fetch. `requests` holds it inside a more general error."""
    cause = error.args[0] if error.args else None
    attempts = f"in {RETRIES + 1} attempts"
    if isinstance(error, requests.HTTPError):
        return f"the server answered {error.response.status_code} {error.response.reason}."
    if isinstance(cause, ReadTimeoutError):
        return f"the server was silent for {TIMEOUT_SECONDS} seconds, {attempts}."
    if isinstance(cause, ProtocolError):
        return f"the connection dropped, {attempts}."
    if isinstance(error, requests.ConnectionError):
        return f"the server cannot be reached, {attempts} ({getattr(cause, 'reason', error)})."
    return str(error)


def failure(source: Source, problem: str) -> UserError:
    """Make the error for a source, which tells the user how to supply it by hand."""
    return UserError(
        f"The source '{source.name}' {problem}\n"
        f"  Address:    {source.address}\n"
        f"  Publishers: {source.publishers}\n"
        f"  Terms:      {source.terms}\n"
        f"Get a copy from the address or the publishers, save it as '{source.file}' in a folder, "
        "and set PROPSPAN_MIRROR to that folder. While it is set, nothing is downloaded."
    )
