import json
import shutil

from support import SAMPLE
from support.project import Project

RESULT = "data/sample/detections/archive/detections.jsonl"
RUSSIAN = "Сегодня городской совет обсудил новый план ремонта дорог и мостов в нашем районе. " * 3
SHARD = "shards/archive/detections/{}"


def test_shards_give_what_the_command_gives_and_resume(overfitted, tmp_path):
    archive = {"inputs": ["articles"], "model": str(overfitted.folder), "shards": 2}
    project = Project.create(tmp_path / "project", collections={"archive": archive})
    texts = [path.read_text("utf-8") for path in sorted(SAMPLE.glob("ptc/train-articles/*"))[:5]]
    rows = [
        json.dumps(
            {"id": id, "text": f"<p>&amp;amp; {text}</p>" if id else text, "outlet": "Daily"}
        )
        for id, text in enumerate(texts[1:])
    ]
    rows.insert(2, json.dumps({"id": "foreign", "text": RUSSIAN}))
    project.write("articles/first.txt", texts[0])
    project.write("articles/posts.jsonl", "\n".join([*rows[:2], "{broken", *rows[2:]]))

    assert "articles/posts.jsonl:3: not valid JSON" in project.snakemake(
        "detection", succeeds=False
    )
    command = "propspan", "detect", "articles", "--model", archive["model"], "-o", "whole.jsonl"
    project.run(*command, succeeds=False)
    result = (project.root / RESULT).read_text()
    assert result == (project.root / "whole.jsonl").read_text()
    assert [json.loads(row)["id"] for row in result.splitlines()] == [
        "articles/first.txt",
        0,
        1,
        2,
        3,
    ]

    for unfinished in (SHARD.format(1), "detections/archive"):
        shutil.rmtree(project.root / f"data/sample/{unfinished}")
    assert project.pending("detection") == {SHARD.format(1), "detections/archive"}

    project.write("articles/posts.jsonl", "")
    project.snakemake("detection")
    assert (project.root / RESULT).read_text() == result.splitlines(keepends=True)[0]

    project.configure(collections={"archive": archive | {"threshold": 0.9}})
    assert project.pending("detection") == {SHARD.format(0), SHARD.format(1), "detections/archive"}
