"""The script that MLflow stores with a registered detector, and runs to serve it."""

from dataclasses import asdict
from typing import Any

from mlflow.models import set_model
from mlflow.pyfunc.model import PythonModel, PythonModelContext

from propspan import Article, Detector


class ServedDetector(PythonModel):
    def load_context(self, context: PythonModelContext) -> None:
        self.detector = Detector.load(context.artifacts["detector"])

    def predict(self, context: Any, model_input: Any, params: Any = None) -> Any:
        texts = model_input.iloc[:, 0]
        articles = (Article(str(number), text) for number, text in enumerate(texts))
        detections = map(asdict, self.detector.detect_all(articles))
        return [{part: found[part] for part in ("spans", "sentences")} for found in detections]


set_model(ServedDetector())
