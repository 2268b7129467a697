"""The addresses that the server answers. docs/view.md describes them for users."""

import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from flask import Flask, Response, request, send_file
from pydantic import ValidationError
from werkzeug.exceptions import (
    BadRequest,
    HTTPException,
    RequestEntityTooLarge,
    UnprocessableEntity,
)

from propspan.core.errors import UserError
from propspan.detector.inputs.articles import INPUT_FORMATS
from propspan.detector.outputs.formats import FORMATS, LABEL_WRITERS, write
from propspan.detector.outputs.page.templates import template, view_script
from propspan.detector.outputs.records import from_record
from propspan.detector.server.guards import guard
from propspan.detector.server.listening import has_hung_up
from propspan.detector.server.submission import Submission
from propspan.detector.server.worker import DetectionJob, DetectionWorker, Event

PAGE = Path(__file__).with_name("page")
MOST_BYTES = 100_000_000
MOST_FILES = 2_000
# Results repeat the text, and spell what is not ASCII in six bytes.
MOST_BYTES_OF_RESULTS = 500_000_000
TOO_LARGE = (
    f"One request may have {MOST_BYTES // 1_000_000} MB and {MOST_FILES:,} files. "
    "Send less at a time, or use `propspan detect`, which has no such limit."
)
DOWNLOADS = [name for name in FORMATS if name not in LABEL_WRITERS]
JSON, JSON_LINES = "application/json", "application/jsonl"


def create_app(worker: DetectionWorker) -> Flask:
    """The page and the API, for the models that the worker offers."""
    app = Flask(__name__, static_folder=None)
    app.config.update(
        MAX_CONTENT_LENGTH=MOST_BYTES,
        MAX_FORM_MEMORY_SIZE=MOST_BYTES,
        MAX_FORM_PARTS=MOST_FILES + len(Submission.model_fields),
    )
    guard(app)
    app.register_error_handler(HTTPException, _refusal)
    models = list(worker.loaders)
    app.add_url_rule("/", "page", partial(_page, models))
    app.add_url_rule("/api/models", "models", lambda: {"models": models})
    app.add_url_rule("/api/detect", "detect", partial(_detect, worker), methods=["POST"])
    app.add_url_rule("/api/convert", "convert", _convert, methods=["POST"])
    return app


def _page(models: list[str]) -> str:
    """An empty report under a form. Its script fills it with the articles of a real one."""
    return template("serve.html", PAGE).render(
        articles=[],
        legend=list,
        script=view_script() + (PAGE / "serve.js").read_text(encoding="utf-8"),
        models=models,
        input_formats=INPUT_FORMATS,
        limits={"bytes": MOST_BYTES, "files": MOST_FILES, "message": TOO_LARGE},
    )


def _detect(worker: DetectionWorker) -> Response:
    submission, uploads = _submission(), request.files.getlist("file")
    if request.files.keys() - {"file"}:
        raise BadRequest("Send each file in a field named `file`.")
    if submission.text is None and not submission.articles and not uploads:
        raise BadRequest("Send a `text`, some `articles` or a `file`.")
    model = submission.model or next(iter(worker.loaders))
    if model not in worker.loaders:
        raise BadRequest(f"`model` must be one of {', '.join(worker.loaders)}.")
    job = DetectionJob(submission, model, uploads, partial(has_hung_up, request.environ))
    worker.submit(job)
    events = job.events()
    # The uploads close when this function returns. The first event says that they have been read.
    events = chain([next(events)], events)
    if request.accept_mimetypes.best_match([JSON, JSON_LINES]) == JSON_LINES:
        return Response(_as_lines(events), mimetype=JSON_LINES)
    return _all_at_once(events)


def _submission() -> Submission:
    if request.args:
        raise BadRequest("Options go in the body, and not in the address.")
    try:
        if request.is_json:
            return Submission.model_validate_json(request.get_data())
        for name, values in request.form.lists():
            if name.startswith("{"):
                raise BadRequest(f"Send JSON with the header `Content-Type: {JSON}`.")
            if len(values) > 1:
                raise BadRequest(f"`{name}` is given more than once.")
        # A form sends the fields that were left blank too.
        return Submission.model_validate({k: value for k, value in request.form.items() if value})
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(TOO_LARGE) from None
    except ValidationError as error:
        fault = error.errors()[0]
        subject = f"`{fault['loc'][0]}`" if fault["loc"] else "The body"
        raise BadRequest(f"{subject}: {fault['msg'].removeprefix('Value error, ')}.") from None


def _as_lines(events: Iterator[Event]) -> Iterator[str]:
    try:
        for event in events:
            yield f"{json.dumps(event)}\n"
    except HTTPException as failure:
        yield f"{json.dumps({'error': failure.description})}\n"


def _all_at_once(events: Iterator[Event]) -> Response:
    results, faults = [], []
    try:
        for event in events:
            if "fault" in event:
                faults.append(event["fault"])
            elif "spans" in event:
                results.append(event)
    except HTTPException as failure:
        return _refusal(failure, results=results, faults=faults)
    return Response(json.dumps({"results": results, "faults": faults}), mimetype=JSON)


def _convert() -> Response:
    format, rows = request.args.get("format", ""), request.args.get("rows", "spans")
    if format not in DOWNLOADS:
        raise BadRequest(f"`format` must be one of {', '.join(DOWNLOADS)}.")
    if rows not in ("spans", "articles"):
        raise BadRequest("`rows` must be spans or articles.")
    request.max_content_length = MOST_BYTES_OF_RESULTS
    try:
        body = json.loads(request.get_data())
        if not isinstance(body, dict) or not isinstance(body.get("results"), list):
            raise ValueError("it has no list of `results`")
        detections = [from_record(record) for record in body["results"]]
    except (ValueError, RecursionError) as error:
        raise BadRequest(f"The body is no answer of /api/detect: {error}.") from None
    try:
        write(format, detections, (), out := io.BytesIO(), rows)
    except UserError as error:
        raise UnprocessableEntity(str(error)) from None
    out.seek(0)
    kind = FORMATS[format]
    return send_file(
        out, kind.media_type, as_attachment=True, download_name=f"propspan{kind.suffix}"
    )


def _refusal(error: HTTPException, **more: Any) -> Response:
    body = json.dumps({"error": error.description, **more})
    return Response(body, error.code, error.get_headers(), content_type=JSON)
