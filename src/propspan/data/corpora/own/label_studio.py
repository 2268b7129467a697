"""Label Studio's exports, JSON and JSON-MIN: which of a task's spans a person stands behind.

Predictions are never labels. Nor are the annotations that "Create Annotations From Predictions"
makes, until someone opens and updates them. Only the editor records a `lead_time`, which tells.
"""

from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from propspan.data.corpora.own.draft import Draft


class LabelledRegion(BaseModel):
    """One result of an annotation: a span, or a choice or relation, which we do not read."""

    type: str
    value: dict[str, Any] = {}
    origin: str = "manual"


class TaskAnnotation(BaseModel):
    """What one person submitted for a task."""

    result: list[LabelledRegion] = []
    was_cancelled: bool = False
    ground_truth: bool = False
    parent_prediction: int | None = None
    lead_time: float | None = None

    @property
    def is_by_a_person(self) -> bool:
        """Whether it is neither a skip nor a copy of a prediction that nobody has opened."""
        is_copy = self.parent_prediction is not None and self.lead_time is None
        return not (self.was_cancelled or is_copy)

    @property
    def spans(self) -> list[LabelledRegion]:
        """The regions that a `Labels` tag made."""
        return [region for region in self.result if region.type == "labels"]


class LabellingTask(BaseModel):
    """An article, with all that was submitted for it."""

    id: int | str | None = None
    data: dict[str, Any]
    annotations: list[TaskAnnotation] = []


@dataclass
class TaskReader:
    """Turns tasks into plain rows of a text and its spans, and counts what the user should hear."""

    unlabelled: list[str] = field(default_factory=list)
    spans: int = 0
    unchanged: int = 0

    def labelled(self, place: str, row: Any) -> Any:
        """A task as a plain row, or None if nobody labelled it. Other rows pass as they are."""
        if not isinstance(row, dict):
            return row
        if isinstance(row.get("data"), dict) and "text" not in row:
            plain = self._from_task(LabellingTask.model_validate(row))
        elif "annotation_id" in row and "lead_time" in row:
            plain = _from_minimal(row)
        else:
            return row
        if plain is None:
            self.unlabelled.append(place)
        return plain

    def report(self, draft: Draft) -> None:
        """Tell of the tasks that were left out, and of the predictions that were accepted."""
        if self.unlabelled:
            message = (
                f"{self.unlabelled[0]}: nobody has labelled this task, and predictions are no "
                f"labels. Tasks left out for that reason: {len(self.unlabelled)}"
            )
            (draft.notes if draft.articles else draft.faults).append(message)
        if self.unchanged:
            draft.notes.append(
                f"{self.unchanged} of {self.spans} spans are predictions, submitted unchanged"
            )

    def _from_task(self, task: LabellingTask) -> dict[str, Any] | None:
        annotations = [each for each in task.annotations if each.is_by_a_person]
        annotations = [each for each in annotations if each.ground_truth] or annotations
        if not annotations:
            return None
        if len({_verdict(each) for each in annotations}) > 1:
            raise ValueError(
                f"its {len(annotations)} annotations differ; keep one, or make one the ground truth"
            )
        spans = annotations[0].spans
        self.spans += len(spans)
        self.unchanged += sum(span.origin == "prediction" for span in spans)
        return {"id": task.id} | task.data | {"spans": [span.value for span in spans]}


def _verdict(annotation: TaskAnnotation) -> frozenset[str]:
    values = (span.value for span in annotation.spans)
    return frozenset(str([v.get("start"), v.get("end"), v.get("labels")]) for v in values)


def _from_minimal(row: dict[str, Any]) -> dict[str, Any] | None:
    """JSON-MIN files the spans under their tag's name, and omits that where there are none."""
    if row["annotation_id"] is None:
        return None
    if row["lead_time"] is None:
        raise ValueError(
            "this annotation was not made in the editor, so it may be a copy of a prediction; "
            "export as JSON, which tells"
        )
    lists = (value for value in row.values() if isinstance(value, list))
    spans = [
        each for items in lists for each in items if isinstance(each, dict) and "labels" in each
    ]
    return row | {"spans": spans}
