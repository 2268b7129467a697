"""A needless rerun and a stale result are both faults."""

import shutil

from propspan.core.receipt import Receipt

ENDING = {"collected", "tables", "report", "tracked"}
ARGUMENTATIVE = "argumentative/essay-sentences/seed-1"
LR_S, LR_M, STACKED = (f"{name}/nlp4if/seed-1" for name in ("lr-s", "lr-m", "bert-lr-pa"))


def with_scores(*runs):
    return {*runs, *(f"scores/{run}" for run in runs), *ENDING}


def test_moving_the_folder_touching_files_and_editing_comments_rerun_nothing(project):
    for path in project.root.glob("[dm]*/sample/**/*.*"):
        path.touch()
    loop = "src/propspan/training/loop.py"
    project.write(loop, project.read(loop).replace('"""', '"""Reworded. ', 1) + "# A remark.\n")
    assert project.pending() == set()


def test_a_new_seed_trains_alone(project):
    project.configure(experiments={"lr-s": {"seeds": [1, 2]}})
    assert project.pending() == with_scores("lr-s/nlp4if/seed-2")


def test_a_new_experiment_trains_alone(project):
    entry = {"system": "logistic_regression", "corpora": ["nlp4if"], "features": ["simplicity"]}
    project.configure(experiments={"lr-9": entry}, only=["lr-[sm9]", "bert-lr-pa", "argumentative"])
    assert project.pending() == with_scores("lr-9/nlp4if/seed-1")


def test_a_setting_reruns_its_experiment(project):
    project.configure(experiments={"lr-m": {"threshold": 0.4}})
    assert project.pending() == with_scores(LR_M)


def test_a_system_s_code_reruns_its_experiments(project):
    project.edit("src/propspan/systems/logistic_regression/regression.py", "=1000", "=900")
    assert project.pending() == with_scores(LR_S, LR_M, STACKED)


def test_a_scorer_or_the_download_code_trains_nothing(project):
    project.edit("src/propspan/scoring/scores.py", "else 0.0", "else 0")
    project.edit("src/propspan/data/sources/fetch.py", '".*"', '".*", "*~"')
    runs = (LR_S, LR_M, STACKED, ARGUMENTATIVE)
    assert project.pending() == with_scores(*runs) - set(runs)


def test_a_table_s_template_reruns_the_tables(project):
    project.edit("src/propspan/reporting/tables.yaml", "Feature ablation", "Ablation")
    assert project.pending() == {"tables", "report", "tracked"}


def test_a_figure_s_code_redraws_it(project):
    project.configure(exploration=["nlp4if"])
    project.snakemake("results")
    project.edit("src/propspan/reporting/analysis/figures.py", "#2b6a99", "#000000")
    assert project.pending() == {"exploration/nlp4if", "report", "tracked"}


def test_finished_only_starts_no_analysis(project):
    project.configure(feature_analysis=["nlp4if"], finished_only=True)
    assert project.pending("results") == {"report"}


def test_new_scores_of_a_study_that_it_reports_with_rewrite_the_report(project):
    shutil.copytree(project.root / "results/sample", project.root / "results/other")
    project.configure(report_with=["other"])
    project.snakemake()
    project.write("results/other/report.html", "That one's own report does not count.")
    assert project.pending() == set()
    project.write("results/other/scores.csv", "")
    assert project.pending() == {"report", "tracked"}


def test_a_lexicon_reruns_its_features_and_their_models(project):
    [path] = (project.root / "sample" / "connotation").iterdir()
    path.write_text(path.read_text() + "zebra_noun,neutral\n")
    lexicon = {"sources/connotation", "lexicons/connotation", "features/nlp4if/lexicon/connotation"}
    assert project.pending() == lexicon | with_scores(LR_S)


def test_a_forced_stage_reruns_what_follows_it(project):
    forced = project.pending("--forcerun", "measure_surface")
    assert forced == {"features/nlp4if/surface"} | with_scores(LR_M)


def test_a_seed_that_runs_again_gives_the_same_weights_and_predictions(project):
    run = project.root / "models" / "sample" / ARGUMENTATIVE
    before = Receipt.of(run)
    project.snakemake(f"models/sample/{ARGUMENTATIVE}.done", "--force")
    after = Receipt.of(run)
    assert after.started > before.finished
    assert after.content == before.content


def test_committed_scores_without_their_model_are_not_done(project):
    shutil.rmtree(project.root / "models" / "sample" / LR_M)
    assert project.pending() == with_scores(LR_M)


def test_a_run_that_has_lost_a_file_is_not_done(project):
    (project.root / "models/sample" / LR_M / "model.safetensors").unlink()
    assert project.pending() == with_scores(LR_M)


def test_forcing_a_rule_runs_it_and_spares_what_follows(project):
    folders = "data/sample/features/nlp4if/surface", f"models/sample/{LR_M}"
    surface, run = (Receipt.of(project.root / folder) for folder in folders)
    project.snakemake("training", "--forcerun", "measure_surface")
    assert Receipt.of(project.root / folders[0]).started > surface.finished
    assert Receipt.of(project.root / folders[1]) == run


def test_results_that_came_from_git_alone_are_not_done(project):
    for folder in ("data", "models", ".snakemake"):
        shutil.rmtree(project.root / folder)
    assert project.pending("results") >= with_scores(LR_M) - {"tracked"}


def test_the_receipts_alone_tell_finished_runs_from_stale_ones(project):
    shutil.rmtree(project.root / ".snakemake")
    for stamp in list(project.root.rglob("*.done")):
        stamp.unlink()
    project.configure(experiments={"lr-m": {"threshold": 0.4}})
    assert project.pending() == with_scores(LR_M)


def test_a_run_is_not_trained_again_if_its_data_comes_out_the_same(project):
    before = Receipt.of(project.root / "models/sample" / LR_M)
    project.edit("src/propspan/data/features/surface.py", "max(len(words), 1)", "(len(words) or 1)")
    assert "what it reads came out the same" in project.snakemake("training")
    assert Receipt.of(project.root / "models/sample" / LR_M) == before
    assert project.pending() == set()
