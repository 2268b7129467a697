"""Reading users' files in tests. Those in FILES hold invented text, saved by real programs."""

from pathlib import Path

from propspan.detector.inputs.articles import ArticleReader
from propspan.detector.inputs.finding import find_inputs
from support import PROJECT

FILES = PROJECT / "tests/detector/inputs/files"


def write_files(files):
    """None stands for the file of that name in FILES."""
    for name, content in files.items():
        content = (FILES / Path(name).name).read_bytes() if content is None else content
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def articles_in(files, *names, **options):
    """Write the files, and give the articles and the faults."""
    write_files(files)
    faults = []
    sources, _ = find_inputs(list(names or files), None, faults.append)
    return list(ArticleReader(faults.append, **options).read(sources)), faults


def read(files, *names, **options):
    """As `articles_in`, with each article as its id and its text."""
    articles, faults = articles_in(files, *names, **options)
    return [(article.id, article.text) for article in articles], faults


def only_article(name, content=None, **options):
    [article], faults = articles_in({name: content}, **options)
    assert not faults
    return article


def only_fault(name, content=None, **options):
    articles, [fault] = articles_in({name: content}, **options)
    assert not articles
    return fault
