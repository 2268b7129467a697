"""Subtitles in SRT or WebVTT, as the running text of what is said."""

import html
import io
import re
from collections.abc import Iterator

import webvtt

from propspan.detector.inputs.documents.extract import Extract
from propspan.detector.inputs.errors import UnreadableError, parsing
from propspan.detector.inputs.text import BYTE_ORDER_MARK, read_text

TIMING = re.compile(r"\s*\d[\d:.,]*\s*-+>")
PLACEMENT = re.compile(r"\{\\[^{}]*\}")
NEW_SPEAKER = re.compile(r"(?:-(?![\d-])|>>)\s*")
PAUSE = 3.0
"""Seconds of silence that begin a paragraph. Automatic captions have no other punctuation."""
BLINK = 0.05
"""Seconds too few to read a cue in."""


def read_subtitles(stream: io.BufferedReader, encoding: str) -> Extract:
    """Cues are joined, since sentences run across them. A pause or a new speaker parts them."""
    source = read_text(stream, encoding).removeprefix(BYTE_ORDER_MARK).strip()
    format = "vtt" if source.startswith("WEBVTT") else "srt"
    lines = source.splitlines()
    if format == "srt":
        # In WebVTT, a line of spaces is part of its cue.
        lines = [line.strip() for line in lines]
    with parsing("a subtitle file"):
        cues = webvtt.from_buffer(lines, format).captions
        text = "".join(_speech(cues)).strip()
    if not text:
        raise UnreadableError("holds no subtitles")
    lost = sum(bool(TIMING.match(line)) for line in lines) - len(cues)
    missing = f"cues with a broken number or time are left out ({lost} of {lost + len(cues)})"
    return Extract(text, missing=missing if lost > 0 else None)


def _speech(cues: list[webvtt.Caption]) -> Iterator[str]:
    last_line, last_end, voice = "", 0.0, None
    for cue in cues:
        start, end = _seconds(cue.start_time), _seconds(cue.end_time)
        shown = html.unescape(PLACEMENT.sub("", cue.text))
        lines = [line.strip() for line in shown.split("\n") if line.strip()]
        # Rolling captions show the last line again above the next. A chant repeats whole cues.
        rolls = len(set(lines)) > 1 or end - start < BLINK
        if rolls and lines[:1] == [last_line] and start <= last_end:
            del lines[0]
        breaks = start - last_end >= PAUSE or cue.voice not in (None, voice)
        for line in lines:
            speaker = NEW_SPEAKER.match(line)
            yield "\n\n" if breaks or speaker else " "
            yield line[speaker.end() :] if speaker else line
            last_line, breaks = line, False
        last_end, voice = end, cue.voice or voice


def _seconds(time: webvtt.models.Timestamp) -> float:
    return float(time.in_seconds() + time.milliseconds / 1000)
