"""Detectors in MLflow's model registry, from where `mlflow models serve` runs them."""

import shutil
from importlib.metadata import requires
from pathlib import Path
from tempfile import TemporaryDirectory

import mlflow
from mlflow.models import ModelSignature
from mlflow.types import ColSpec, ParamSchema, ParamSpec, Schema

from propspan.core.code import code_digest
from propspan.core.digests import digest_of, file_digests
from propspan.reporting.tracking.mirror import experiment_named

PACKAGE = Path(__file__).parents[2]
SIGNATURE = ModelSignature(
    inputs=Schema([ColSpec("string")]), params=ParamSchema([ParamSpec("language", "string", "")])
)


def register(folder: Path, name: str) -> None:
    """Add the detector as a new version of the name, unless it is the latest already."""
    client = mlflow.MlflowClient()
    digest = digest_of([file_digests(folder), code_digest("propspan.reporting.tracking.served")])
    versions = client.search_model_versions(f"name = '{name}'", order_by=["version_number DESC"])
    if not versions or versions[0].tags.get("digest") != digest:
        mlflow.set_experiment(experiment_id=experiment_named(client, "propspan-detectors"))
        with TemporaryDirectory() as scratch:
            # The code goes with the model, because no package index has propspan.
            skipped = shutil.ignore_patterns("models", "__pycache__")
            code = shutil.copytree(PACKAGE, Path(scratch) / PACKAGE.name, ignore=skipped)
            model = mlflow.pyfunc.log_model(
                name=name,
                python_model=str(Path(__file__).with_name("served.py")),
                artifacts={"detector": str(folder)},
                code_paths=[str(code)],
                signature=SIGNATURE,
                pip_requirements=[line for line in requires("propspan") or () if ";" not in line],
            )
        mlflow.register_model(model.model_uri, name, tags={"digest": digest})
    print(f"Serve {name} with `mlflow models serve -m models:/{name}/latest --env-manager local`.")
