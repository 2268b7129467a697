import os
import subprocess
import sys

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


@pytest.mark.parametrize(("chosen", "expected"), [(None, "PASSIVE"), ("ACTIVE", "ACTIVE")])
def test_a_job_s_threads_do_not_spin_unless_the_user_says_so(chosen, expected, tmp_path):
    program = (
        "import os, sys; from propspan.workflow import execute;"
        "execute.execute = lambda _: print(os.environ['OMP_WAIT_POLICY'], 'torch' in sys.modules);"
        "execute.main(sys.argv[1])"
    )
    recipe = tmp_path / "recipe.json"
    recipe.write_text(Job("propspan.data.corpora.news:build_news", {}).recipe.model_dump_json())
    environment = {name: value for name, value in os.environ.items() if name != "OMP_WAIT_POLICY"}
    environment |= {"OMP_WAIT_POLICY": chosen} if chosen else {}
    output = subprocess.check_output([sys.executable, "-c", program, recipe], env=environment)
    # OpenMP reads the variable once, when torch is imported.
    assert output.decode().split() == [expected, "False"]
