import pytest

from propspan.core.errors import UserError
from propspan.workflow.execute import execute
from propspan.workflow.job import Job


def test_a_job_whose_code_is_not_its_recipe_s_does_not_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    job = Job(
        "propspan.data.corpora.news:build_news", {"folders": [], "articles": None}, folder="news"
    )
    with pytest.raises(UserError, match="edited after Snakemake started"):
        execute(job.recipe.model_copy(update={"code": {"propspan.data.corpora.news": "older"}}))
    assert not (tmp_path / "news").exists()
    execute(job.recipe)
    assert (tmp_path / "news" / "documents.json").exists()
