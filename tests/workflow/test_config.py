import copy
import subprocess
import sys

import pytest
import yaml
from snakemake.utils import update_config
from support import PROJECT

from propspan.core import code
from propspan.core.errors import UserError
from propspan.data.sources.catalog import CATALOG
from propspan.reporting.questions import read_questions
from propspan.workflow import job as job_module
from propspan.workflow.plan import Plan
from propspan.workflow.validation import read_config

FULL = yaml.safe_load((PROJECT / "config.yaml").read_text())


def config_with(overlay):
    values = copy.deepcopy(FULL)
    update_config(values, yaml.safe_load(overlay))
    return read_config(values)


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ("sedes: [1]", "sedes: No such key"),
        ("seeds: [1, 1]", "seeds: Lists a value twice"),
        ("study: ../up", "study: String should match"),
        ("only: [nothing*]", "only: `nothing*` matches no experiment"),
        ("experiments: {frozen-bert: {lr: 1}}", "experiments.frozen-bert.lr: No such key"),
        ("experiments: {frozen-bert: {epochs: [0]}}", "experiments.frozen-bert.epochs.0: "),
        ("experiments: {lr-p: {system: svm}}", "experiments.lr-p: `system` must be one of"),
        ("experiments: {lr-p: {corpora: [pct]}}", "experiments.lr-p.corpora: `pct` is not one"),
        ("experiments: {lr-p: {features: [mood]}}", "experiments.lr-p.features: `mood` is not"),
        ("experiments: {detector: {teachers: [detector-fast]}}", "wait for each other"),
        ("experiments: {lr-p: {features: []}}", "it needs `features`, a `frozen_encoder` or both"),
        ("report_with: [cup]", "report_with: `cup` is not one of"),
        ("lexicons: {vad: {format: xls}}", "lexicons.vad.format: "),
        ("feature_groups: {argumentation: {classifiers: [lr-a]}}", "classifiers: `lr-a` is not"),
    ],
)
def test_a_fault_is_reported_with_its_key(overlay, message):
    with pytest.raises(UserError) as error:
        config_with(overlay)
    assert message in str(error.value)


def test_a_rate_that_yaml_reads_as_a_string_is_a_number():
    config = config_with("experiments: {frozen-bert: {learning_rate: 2e-5}}")
    assert config.experiments["frozen-bert"].settings.learning_rate == 0.00002


def test_the_full_study_fills_every_row_of_every_table():
    plan = Plan(read_config(FULL))
    tables = yaml.safe_load((PROJECT / "src/propspan/reporting/tables.yaml").read_text())
    for name, table in tables.items():
        for *_, experiment, corpus, _ in table["rows"]:
            experiment, _, epoch = experiment.partition("@")
            assert not epoch or int(epoch) in plan.config.experiments[experiment].settings.epochs
            runs = plan.under(f"models/full/{experiment}/{corpus}/seed-{{seed}}")
            assert len(runs) >= {"argumentation": 3}.get(name, 5), experiment


def test_the_full_study_runs_both_sides_of_every_question():
    pairs = [pair for question in read_questions() for c in question.claims for pair in c.pairs]
    named = {name for pair in pairs for name in pair[:2] if isinstance(name, str)}
    assert named <= set(read_config(FULL).selected)


def test_the_full_and_the_cpu_study_fetch_every_source_between_them():
    plans = [Plan(read_config(FULL)), Plan(config_with((PROJECT / "studies/cpu.yaml").read_text()))]
    fetched = {job.arguments["name"] for plan in plans for job in plan.under(plan.layout.source)}
    assert fetched == set(CATALOG)


def test_planning_imports_nothing_slow():
    program = (
        "import sys, yaml; from propspan.workflow import plan, validation;"
        "study = plan.Plan(validation.read_config(yaml.safe_load(open('config.yaml'))));"
        "[job.recipe for job in study.jobs.values()];"
        "print({'torch', 'sklearn', 'pandas', 'mlflow'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], cwd=PROJECT, text=True)
    assert output.strip() == "set()"


def test_no_weights_depend_on_the_scorers(monkeypatch):
    def training_recipes():
        jobs = Plan(read_config(FULL)).jobs.values()
        return {job.folder: job.recipe for job in jobs if job.function.endswith(":train")}

    before, read = training_recipes(), code._read
    monkeypatch.setattr(
        code, "_read", lambda path: ("edited", []) if "scoring" in path.parts else read(path)
    )
    monkeypatch.setattr(job_module, "code_digest", code.code_digest.__wrapped__)
    assert training_recipes() == before
