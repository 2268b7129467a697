"""The stages of a study, which users name as targets, and the steps of each."""

from propspan.workflow.step import Step
from propspan.workflow.steps import data, models, results

STAGES: dict[str, tuple[Step[...], ...]] = {
    "download": (data.fetch_source, data.fetch_submission_source),
    "corpora": data.CORPUS_STEPS,
    "lexicons": (data.build_lexicon,),
    "features": (
        models.count_lexicon,
        models.measure_surface,
        models.encode_pretrained,
        models.encode_fine_tuned,
    ),
    "training": (models.train, models.tune),
    "scoring": (results.score,),
    "analysis": (
        results.list_errors,
        results.analyse_errors,
        results.explore,
        results.analyse_features,
    ),
    "results": (results.tabulate, results.write_report),
    "tracking": (results.track,),
}
