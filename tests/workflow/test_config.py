import copy
import inspect
import pkgutil
import subprocess
import sys
from itertools import product

import pytest
import yaml
from snakemake.utils import update_config
from support import PROJECT, SAMPLE

from propspan.core.errors import UserError
from propspan.data.sources.catalog import CATALOG
from propspan.systems.detector.teaching import check_techniques
from propspan.training.run import check_kept_apart, check_unseen
from propspan.workflow.config_files import merge_config_files, refuse_repeated_keys
from propspan.workflow.job import with_earlier
from propspan.workflow.plan import Plan
from propspan.workflow.step import STEPS
from propspan.workflow.steps.data import fetch_source, fetch_submission_source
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
        ("experiments: {span-cls-self-trained: {teachers: [fast]}}", "`fast` is not one of"),
        ("experiments: {lr-p: {features: []}}", "it needs `features`, a `frozen_encoder` or both"),
        ("experiments: {a: {extends: b}}", "experiments.a.extends: `b` is no experiment"),
        ("experiments: {a: {extends: b}, b: {extends: a}}", "these extend each other"),
        ("experiments: {lr-p: {sweep: {folds: 2}}}", "it takes a list of values"),
        ("experiments: {lr-p: {folds: [2, 1]}}", "experiments.lr-p--folds-1.folds: "),
        ("experiments: {lr-p: {revision: abc}}", "the experiment has no encoder"),
        ("experiments: {cascade-exact: {proposers: [spans-bert]}}", "`spans-bert` is not one"),
        ("collections: {a: {inputs: [b], encoding: hex}}", "'hex' is no text encoding"),
        ("collections: {a: {inputs: [b], input_format: rtf}}", "input_format: Value error"),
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
            runs = [job for job in plan.jobs if f"full/{experiment}/{corpus}/seed-" in job.folder]
            learns = not experiment.startswith(("mark-everything", "multilingual-abroad"))
            assert len(runs) >= ({"argumentation": 3}.get(name, 5) if learns else 1), experiment


def test_the_full_and_the_cpu_study_fetch_every_source_between_them():
    plans = [Plan(read_config(FULL)), Plan(config_with((PROJECT / "studies/cpu.yaml").read_text()))]
    fetched = {
        job.arguments["name"]
        for plan in plans
        for job in plan.of(fetch_source, fetch_submission_source)
    }
    assert set(CATALOG) - fetched == {"gum", "allsides"}  # A release or a student asks for them.


def test_planning_imports_nothing_slow():
    program = (
        "import sys, yaml; from propspan.workflow import plan, validation;"
        "study = plan.Plan(validation.read_config(yaml.safe_load(open('config.yaml'))));"
        "[job.recipe for job in study.jobs];"
        "print({'torch', 'sklearn', 'pandas', 'mlflow'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], cwd=PROJECT, text=True)
    assert output.strip() == "set()"


def test_no_weights_depend_on_the_scorers():
    trainings = [job for job in Plan(read_config(FULL)).jobs if job.function.endswith(":train")]
    trainings = [job for job in trainings if ".transfer." not in job.function]  # It has none.
    modules = {module for job in with_earlier(trainings) for module in job.recipe.code}
    assert "propspan.training.loop" in modules
    assert not [module for module in modules if module.startswith("propspan.scoring")]


def test_every_step_s_function_exists_and_takes_its_arguments(tmp_path):
    overlay = {
        "own_corpora": {"mine": {"folder": str(tmp_path), "format": "brat"}},
        "experiments": {"lr-m": {"corpora": ["mine"]}, "detector-fast": {"sober_prose": True}},
        "releases": {"accurate": "detector"},
        "collections": {"archive": {"inputs": [str(SAMPLE / "ptc")], "model": "fast"}},
    }
    plan = Plan(config_with(yaml.safe_dump(overlay)))
    jobs = with_earlier([*plan.jobs, plan.preflight, *plan.releases(), *plan.detections()])
    assert {job.step for job in jobs} == set(STEPS)
    for job in jobs:
        inspect.signature(pkgutil.resolve_name(job.function)).bind(tmp_path, **job.arguments)


def test_one_row_needs_no_encoder_and_one_corpus():
    jobs = Plan(config_with("{only: [lr-m], seeds: [1]}")).jobs
    assert not [job for job in jobs if job.gpu or "ptc" in job.folder]
    assert len(jobs) < 15


def test_a_part_s_seeds_leave_the_teachers_and_the_kept_weights_as_they_are():
    def student(overlay):
        jobs = Plan(config_with(overlay)).jobs
        [job] = [
            job for job in jobs if job.folder.endswith("full/span-cls-self-trained/ptc/seed-2")
        ]
        return job.definition, job.keeps_weights

    assert student("only_seeds: [2]") == student("only_seeds: null")


def test_a_released_teacher_is_not_trained_again():
    overlay = "{only: [detector-fast], experiments: {detector-fast: {teachers: [accurate]}}}"
    folders = [job.folder for job in Plan(config_with(overlay)).jobs]
    assert "data/full/silver/accurate/ptc" in folders
    assert not [folder for folder in folders if folder.startswith("models/full/detector/")]


def test_a_detector_s_teachers_each_label_the_plain_news():
    overlay = (
        "{only: [detector-fast], experiments: {detector-fast: {teachers: [accurate, detector]}}}"
    )
    jobs = [job for job in Plan(config_with(overlay)).jobs if job.step == "teach"]
    assert [job.arguments["unlabelled"].folder for job in jobs] == ["data/full/news"] * 2


@pytest.mark.parametrize("start", ["accurate", "detector"])
def test_a_start_from_another_shape_is_refused_before_any_job(start):
    overlay = f"{{only: [detector-fast], experiments: {{detector-fast: {{start_from: {start}}}}}}}"
    with pytest.raises(UserError, match="detector-fast needs `frozen_layers: 12`, `rank: 16`"):
        assert Plan(config_with(overlay)).jobs


@pytest.mark.parametrize(
    ("experiment", "expected", "keys"),
    [
        ("{extends: detector, teachers: [fast]}", check_techniques, ["name", "corpus"]),
        ("{system: transfer, detector: fast}", check_unseen, ["detector", "corpus_folder"]),
    ],
)
def test_a_released_model_is_checked_against_the_corpus_before_any_training(
    experiment, expected, keys
):
    experiment = experiment.replace("{", "{corpora: [nlp4if], seeds: [1], ")
    plan = Plan(config_with(f"{{only: [mine], experiments: {{mine: {experiment}}}}}"))
    [(function, arguments)] = plan.preflight.recipe.arguments["preconditions"]
    assert pkgutil.resolve_name(function) is expected
    assert arguments == dict(zip(keys, ["fast", "data/full/corpora/nlp4if"], strict=True))


def test_a_planned_detector_and_its_parent_are_checked_for_leaks_before_any_training():
    overlay = """
    only: [mine]
    experiments:
      further: {extends: detector, start_from: detector, corpora: [unlp-uk]}
      mine: {system: transfer, detector: further, corpora: [nlp4if], seeds: [1]}
    """
    calls = Plan(config_with(overlay)).preflight.recipe.arguments["preconditions"]
    assert {
        "detector": "further",
        "corpus_folder": "data/full/corpora/nlp4if",
        "training_folders": ["data/full/corpora/ptc", "data/full/corpora/unlp-uk"],
    } in [arguments for name, arguments in calls if pkgutil.resolve_name(name) is check_kept_apart]


def test_moving_an_own_corpus_outdates_no_run(tmp_path):
    def definition(name):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text("The same text.")
        corpus = f"own_corpora: {{mine: {{folder: {tmp_path / name}, format: brat}}}}"
        [run] = Plan(config_with(f"{{only: [lr-m], seeds: [1], run_on: [mine], {corpus}}}")).costly
        return run.definition

    assert definition("here") == definition("there")


def test_only_tuning_that_runs_a_model_takes_a_gpu():
    jobs = [job for job in Plan(read_config(FULL)).jobs if job.step == "tune"]
    with_gpu = {job.function for job in jobs if job.gpu}
    assert with_gpu == {"propspan.systems.detector.tuning:tune"}
    assert [job for job in jobs if not job.gpu]


def test_a_revision_stays_with_its_encoder():
    def encoder(overlay, experiment="detector"):
        return config_with(overlay).settings_of(experiment).encoder

    assert encoder("seeds: [1]").startswith("FacebookAI/roberta-large@722cf37")
    assert encoder("encoders: {roberta-large: some/other}") == "some/other"
    assert encoder("experiments: {detector: {encoder: roberta}}") == "FacebookAI/roberta-base"
    pinned = "experiments: {bert-crf: {revision: v2}, child: {extends: bert-crf, encoder: a/b}}"
    assert encoder(pinned, "bert-crf") == "google-bert/bert-base-uncased@v2"
    assert encoder(pinned, "child") == "a/b"


def test_an_override_reaches_the_entries_that_extend_it():
    config = config_with("experiments: {lr-m: {folds: 3}, mine: {extends: lr-m, threshold: 0.4}}")
    settings = config.experiments["mine"].settings
    assert (settings.features, settings.folds, settings.threshold) == (["simplicity"], 3, 0.4)


def test_lists_and_grids_make_every_combination():
    config = config_with(
        "only: [spans-bert]\n"
        "experiments:\n"
        "  spans-bert: {learning_rate: [1e-5, 2e-5], tuning: {threshold: [0.5, 0.75]},"
        " sweep: {epochs: [[1], [1, 2]]}}"
    )
    variants = [config.experiments[name].settings for name in config.selected]
    assert {(s.learning_rate, s.tuning.threshold, max(s.epochs)) for s in variants} == set(
        product([1e-5, 2e-5], [0.5, 0.75], [1, 2])
    )
    assert "spans-bert--learning_rate-2e-5--tuning.threshold-0.5--epochs-1_2" in config.selected


def test_building_on_a_sweep_is_a_fault_only_for_a_job_that_has_to_run():
    sweep = "experiments: {detector: {rank: [8, 16]}}\n"
    Plan(config_with(sweep + "only: [detector]"))
    with pytest.raises(UserError, match="must name one of detector--rank-8, detector--rank-16"):
        Plan(config_with(sweep + "only: [detector-fast]"))


def test_a_release_honours_run_on():
    [job] = Plan(config_with("{releases: {fast: detector}, run_on: [nlp4if]}")).releases()
    assert job.arguments["run"].folder == "models/full/detector/nlp4if/seed-1"


def test_a_collection_may_name_a_detector_that_the_study_has_yet_to_train():
    model = "models/full/detector/ptc/seed-1"
    plan = Plan(config_with(f"collections: {{mine: {{inputs: [{SAMPLE}], model: {model}}}}}"))
    assert model in [job.folder for job in with_earlier(plan.detections())]


def test_a_repeated_key_is_a_fault_with_both_lines(tmp_path):
    path = tmp_path / "study.yaml"
    path.write_text("experiments:\n  a: {folds: 2}\nseeds: [1]\nexperiments:\n  b: {x: 1, x: 2}\n")
    with pytest.raises(UserError) as error:
        refuse_repeated_keys([path])
    assert "`experiments` is on line 1 and again on line 4" in str(error.value)
    assert "`x` is on line 5 and again on line 5" in str(error.value)


@pytest.mark.parametrize("study", sorted(PROJECT.glob("studies/*.yaml")), ids=lambda p: p.stem)
def test_the_commands_merge_each_study_as_snakemake_does(study, monkeypatch):
    monkeypatch.chdir(PROJECT)
    assert read_config(merge_config_files([study])) == config_with(study.read_text())


def test_a_release_learns_from_nothing_non_commercial_and_its_card_has_only_its_own_scores():
    release = "releases: {multilingual: detector-multilingual}"
    [job] = Plan(config_with(f"{{{release}}}")).releases()
    assert len(job.arguments["transfers"]) == 6
    [job] = Plan(config_with(f"{{{release}, run_on: [nlp4if]}}")).releases()
    assert job.arguments["transfers"] == []
    with pytest.raises(UserError, match="learns from unlp, which is non-commercial"):
        Plan(config_with(f"{{{release}, run_on: [unlp-uk]}}")).releases()


def test_a_release_may_start_from_a_released_model_but_not_from_a_folder():
    def releases(parent):
        further = f"{{extends: detector-multilingual, start_from: '{parent}'}}"
        return Plan(
            config_with(f"{{experiments: {{x: {further}}}, releases: {{y: x}}}}")
        ).releases()

    assert len(releases("multilingual")) == 1
    with pytest.raises(UserError, match="whose sources are unknown"):
        releases(PROJECT / "src/propspan/detector/models/multilingual")
