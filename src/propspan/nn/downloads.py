"""Fetch encoders from Hugging Face, and say in one message why a fetch failed.

Whatever is in Hugging Face's cache is used without asking the server. So a machine that has fetched
an encoder works offline, and a name without a revision keeps its meaning throughout a study. This
module imports neither torch nor transformers, which then only ever read a local folder.
"""

import json
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path

from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache
from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

from propspan.core.errors import UserError
from propspan.core.hub import split_revision, with_revision

WEIGHT_FILES = (
    "model.safetensors",
    "model.safetensors.index.json",
    "pytorch_model.bin",
    "pytorch_model.bin.index.json",
)
TOKENIZER_SETTINGS = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
VOCABULARIES = (
    "vocab.txt",
    "vocab.json",
    "merges.txt",
    "spiece.model",
    "sentencepiece.bpe.model",
    "spm.model",
    "tokenizer.model",
)
"""What transformers builds a tokenizer from, for a model without tokenizer.json."""
ATTEMPTS = 3


def fetch_encoder(encoder: str) -> Path:
    """Give a folder with the configuration, tokenizer and weights of a folder or "name@revision".

    The folder of an encoder from Hugging Face is named after the commit that it holds.
    """
    name, revision = split_revision(encoder)
    folder = fetch_file(name, "config.json", revision).parent
    if Path(name).is_dir():
        return folder
    commit = folder.name  # A branch could move between one file and the next.
    missing = []

    def find(file: str) -> Path | None:
        path = find_file(name, file, commit)
        if path is None:
            missing.append(file)
        return path

    for file in TOKENIZER_SETTINGS:
        find(file)
    if not find("tokenizer.json") and not [file for file in VOCABULARIES if find(file)]:
        raise _failure(name, revision, "it has no tokenizer.json, and no vocabulary.")

    weights = next(filter(None, map(find, WEIGHT_FILES)), None)
    if weights is None:
        raise _failure(name, revision, f"it has no weights, such as {WEIGHT_FILES[0]}.")
    if weights.name.endswith(".index.json"):
        for shard in sorted(set(json.loads(weights.read_bytes())["weight_map"].values())):
            fetch_file(name, shard, commit)
    _note_as_missing(missing, folder)
    return folder


def fetch_file(name: str, file: str, revision: str | None = None) -> Path:
    """Give the local path of a file that an encoder must have. `name` may be a folder."""
    if path := find_file(name, file, revision):
        return path
    raise _failure(name, revision, f"it has no {file}. Check that the name is an encoder's.")


def find_file(name: str, file: str, revision: str | None = None) -> Path | None:
    """Give the local path of one of an encoder's files, or None if the encoder has no such file."""
    if Path(name).is_dir():
        path = Path(name, file)
        return path if path.is_file() else None
    try:
        if cached := try_to_load_from_cache(name, file, revision=revision):
            # Anything but a path is the cache's note that the file does not exist.
            return Path(cached) if isinstance(cached, str) else None
        with _without_retry_warnings():
            return _download(name, file, revision)
    except (OSError, ValueError, httpx.HTTPError, errors.XetDownloadError) as error:
        # That the cache lacks the file is not the news, but why the server did not give it.
        is_wrapped = isinstance(error, errors.LocalEntryNotFoundError)
        cause = error.__cause__ if is_wrapped and error.__cause__ else error
        if _means_no_such_file(cause):
            return None
        raise _failure(name, revision, _explain(cause, revision)) from error


def _note_as_missing(files: list[str], snapshot: Path) -> None:
    """Note in the cache which files a whole encoder does without, so that it loads offline.

    huggingface_hub writes these notes itself, but not after a mirror's bare 404.
    """
    notes = snapshot.parents[1] / ".no_exist" / snapshot.name
    with suppress(OSError):  # A shared cache may be read-only.
        for file in files:
            notes.mkdir(parents=True, exist_ok=True)
            (notes / file).touch()


def _download(name: str, file: str, revision: str | None) -> Path:
    """Download a file, and try again after the two faults that huggingface_hub does not retry.

    It retries timeouts and lost connections itself, five times each, and resumes where they broke.
    """
    for attempt in range(1, ATTEMPTS):
        try:
            return Path(hf_hub_download(name, file, revision=revision))
        except errors.XetDownloadError:
            pass
        except errors.HfHubHTTPError as error:
            if not error.response.is_server_error:
                raise
        time.sleep(attempt)
    return Path(hf_hub_download(name, file, revision=revision))


@contextmanager
def _without_retry_warnings() -> Iterator[None]:
    """Keep huggingface_hub's two warnings for each retry from burying the one message."""
    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        logger.setLevel(level)


def _means_no_such_file(error: BaseException) -> bool:
    """Hugging Face says what is missing, and a mirror of it may answer with a bare 404."""
    if type(error) is errors.HfHubHTTPError:
        return error.response.status_code == HTTPStatus.NOT_FOUND
    return isinstance(error, errors.RemoteEntryNotFoundError)


def _explain(error: BaseException, revision: str | None) -> str:
    """Name the cause of a failed download, and its cure."""
    match error:
        case errors.HFValidationError():
            return "it is neither a folder nor a name that Hugging Face allows."
        case errors.GatedRepoError():
            return "access to it is restricted. Accept its terms on Hugging Face, and set HF_TOKEN."
        case errors.RepositoryNotFoundError():
            return (
                "there is no such folder, and no such model on Hugging Face. "
                "Check the spelling, or set HF_TOKEN if the model is private."
            )
        case errors.RevisionNotFoundError():
            return f"the model exists, but has no revision {revision}. Correct or remove it."
        case errors.OfflineModeIsEnabled():
            return "it is not in the cache, and HF_HUB_OFFLINE forbids downloading it."
        case errors.HfHubHTTPError(response=response):
            return f"Hugging Face answered {response.status_code} {response.reason_phrase}."
        case httpx.ConnectError() | httpx.ConnectTimeout() | httpx.ProxyError():
            return (
                f"Hugging Face cannot be reached ({error}). "
                "Check the network, or name a folder that holds the encoder."
            )
        case httpx.TimeoutException():
            return (
                "Hugging Face was too slow to answer, in several attempts. "
                "Try again, or allow more seconds with HF_HUB_DOWNLOAD_TIMEOUT."
            )
        case httpx.TransportError():
            return "the connection to Hugging Face dropped, in several attempts. Try again."
        case _:
            return str(error)


def _failure(name: str, revision: str | None, problem: str) -> UserError:
    return UserError(f"Cannot load the encoder {with_revision(name, revision)}: {problem}")
