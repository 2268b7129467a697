"""The job in which a trained tagger finds spans in the news."""

from pathlib import Path

from propspan.core.document import Document
from propspan.data.corpora.corpus import load_documents
from propspan.systems.crf_tagger import Settings
from propspan.systems.crf_tagger.model import CRFTagger
from propspan.training.reloading import predict_with_saved
from propspan.training.run import Run
from propspan.training.silver import save_silver


def teach(output: Path, settings: Settings, run: Run, teacher: Path, unlabelled: Path) -> None:
    """Mark the unlabelled articles with the spans that the teacher's run finds in them."""
    documents = load_documents(unlabelled)
    found = zip(
        documents, predict_with_saved(CRFTagger(settings, run), teacher, documents), strict=True
    )
    tagged = [Document.from_lines(d.id, d.text, prediction.spans or ()) for d, prediction in found]
    save_silver(output, tagged, teacher, unlabelled)
