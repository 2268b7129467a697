"""Which format a file is in, by its name or else by its first bytes."""

import re
from pathlib import PurePath

SUFFIXES = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "mhtml": (".mhtml", ".mht"),
    "pdf": (".pdf",),
    "docx": (".docx", ".docm"),
    "srt": (".srt",),
    "vtt": (".vtt",),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "csv": (".csv", ".tsv"),
    "plain-tsv": (),
    "excel": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "parquet": (".parquet",),
}
FORMAT_OF_SUFFIX = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes}
BEGINNINGS = {
    "pdf": re.compile(rb"%PDF-"),
    "html": re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)[\s>]", re.IGNORECASE),
    "mhtml": re.compile(rb"From: <Saved by "),
    "vtt": re.compile(rb"(?:\xef\xbb\xbf)?WEBVTT\s"),
}


def suffix_of(name: PurePath) -> str:
    """The suffix in lower case, without a `.gz` after it."""
    return PurePath(name.name.lower().removesuffix(".gz")).suffix


def format_of(name: PurePath, head: bytes) -> str:
    """The suffix decides. Without a known one, only a format that announces itself is not text."""
    if suffix_of(name) in FORMAT_OF_SUFFIX:
        return FORMAT_OF_SUFFIX[suffix_of(name)]
    return next((format for format, start in BEGINNINGS.items() if start.match(head)), "text")
