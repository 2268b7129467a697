"""The job in which a trained classifier names the techniques of spans found in the news."""

from dataclasses import replace
from pathlib import Path

from propspan.core.errors import UserError
from propspan.data.corpora.corpus import load_documents
from propspan.systems.span_marker import Settings
from propspan.systems.span_marker.model import SpanMarker
from propspan.training.reloading import predict_with_saved
from propspan.training.run import Run
from propspan.training.silver import save_silver


def teach(output: Path, settings: Settings, run: Run, teacher: Path, unlabelled: Path) -> None:
    """Give the spans that a tagger found in the news the techniques that this teacher names."""
    documents = load_documents(unlabelled)
    if not any(document.spans for document in documents):
        raise UserError(
            f"{unlabelled} has no spans: `teachers` must start with a tagger that finds some"
        )
    named = zip(
        documents, predict_with_saved(SpanMarker(settings, run), teacher, documents), strict=True
    )
    labelled = [replace(document, spans=p.classified or ()) for document, p in named]
    save_silver(output, labelled, teacher, unlabelled)
