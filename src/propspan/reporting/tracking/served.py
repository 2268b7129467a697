"""The script that MLflow stores with a registered detector, and runs to serve it."""

from dataclasses import asdict
from typing import Any

import pandas as pd
from mlflow.exceptions import MlflowException
from mlflow.models import set_model
from mlflow.pyfunc.model import PythonModel, PythonModelContext

from propspan import Article, Detector, UserError


class ServedDetector(PythonModel):
    """A detector as MLflow calls it: texts in, and one answer for each."""

    def load_context(self, context: PythonModelContext) -> None:
        """Load the detector that was stored with this script."""
        self.detector = Detector.load(context.artifacts["detector"])

    def predict(self, context: Any, model_input: pd.DataFrame, params: Any = None) -> Any:
        """A text that cannot be scored gets an `error`, so that it never passes for a clean one."""
        articles = [Article(str(n), text) for n, text in enumerate(model_input.iloc[:, 0])]
        language, faults = (params or {}).get("language") or None, list[str]()
        try:
            detections = self.detector.detect_all(
                articles, language=language, on_fault=faults.append
            )
            found = {detection.id: asdict(detection) for detection in detections}
        except UserError as error:
            raise MlflowException.invalid_parameter_value(str(error)) from error
        errors = iter(faults)
        return [
            {part: found[article.id][part] for part in ("spans", "sentences")}
            if article.id in found
            else {"error": next(errors)}
            for article in articles
        ]


set_model(ServedDetector())
