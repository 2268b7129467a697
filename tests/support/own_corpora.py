"""The sample's articles with labels of a researcher's own, in each format."""

import json
from dataclasses import replace

from propspan.data.corpora.articles import read_ptc
from support import SAMPLE


def own_documents():
    corpus = read_ptc(SAMPLE / "ptc", 0.1)
    names = {"Loaded_Language": "Heat", "Name_Calling,Labeling": "Insult"}
    return [
        replace(
            d, spans=tuple(replace(s, technique=names.get(s.technique, "Trick")) for s in d.spans)
        )
        for d in corpus.train + corpus.evaluation
    ]


def files_of(documents, format):
    if format == "jsonl":
        rows = (
            {
                "id": d.id,
                "text": d.text,
                "spans": [{"start": s.start, "end": s.end, "label": s.technique} for s in d.spans],
            }
            for d in documents
        )
        return {"all.jsonl": "".join(f"{json.dumps(row)}\n" for row in rows)}
    if format == "semeval":
        rows = (f"{d.id}\t{s.technique}\t{s.start}\t{s.end}\n" for d in documents for s in d.spans)
        return {"all.tsv": "".join(rows)} | {f"texts/article{d.id}.txt": d.text for d in documents}
    return {f"{d.id}.txt": d.text for d in documents} | {
        f"{d.id}.ann": "".join(
            f"T{n}\t{s.technique} {s.start} {s.end}\t{' '.join(d.text_of(s).split())}\n"
            for n, s in enumerate(d.spans, start=1)
        )
        for d in documents
    }


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def annotation(*spans, **keys):
    """What Label Studio exports of a submission. A span is its start, end, text and labels."""
    regions = [
        {
            "id": f"r{start}",
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "origin": "manual",
            "value": {"start": start, "end": end, "text": text, "labels": labels},
        }
        for start, end, text, *labels in spans
    ]
    submitted = {"id": 1, "completed_by": 1, "created_at": "2024-03-05T09:30:00Z", "lead_time": 9.5}
    flags = {"was_cancelled": False, "ground_truth": False, "parent_prediction": None}
    return submitted | flags | {"result": regions} | keys
