"""A copy of the project in which tests drive the real snakemake, dvc and mlflow."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from support import PROJECT

FILES = ["Snakefile", "config.yaml", "dvc.yaml", "dvc.lock", ".gitattributes", ".dvcignore"]
FILES += [".dvc/config", ".dvc/.gitignore"]
FOLDERS = ["rules", "studies", "profiles", "envs", "sample", "src"]
STUDY = ["--configfile", "studies/sample.yaml", "tiny.yaml"]


class Project:
    def __init__(self, root):
        self.root = root

    @classmethod
    def create(cls, root, **config):
        for name in FOLDERS:
            shutil.copytree(
                PROJECT / name, root / name, ignore=shutil.ignore_patterns("__py*", "*.safetensors")
            )
        for name in FILES:
            (root / name).parent.mkdir(exist_ok=True)
            shutil.copy(PROJECT / name, root / name)
        ignored = (PROJECT / ".gitignore").read_text().replace("/results/sample/", "!/tiny.yaml")
        (root / ".gitignore").write_text(ignored)
        project = cls(root)
        (root / "tiny.yaml").write_text(yaml.safe_dump(config))
        project.run("git", "init", "--quiet")
        project.commit()
        return project

    def copy(self, root):
        return Project(shutil.copytree(self.root, root))

    def configure(self, **changes):
        path = self.root / "tiny.yaml"
        path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | changes))

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        (self.root / name).write_text(text.replace(old, new))

    def environment(self, **variables):
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("MLFLOW_TRACKING_URI", "PROPSPAN_MIRROR")
        }
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        own = {"PATH": path, "PYTHONPATH": str(self.root / "src"), "HF_HUB_OFFLINE": "1"}
        return inherited | own | {"DVC_SITE_CACHE_DIR": f"{self.root}-dvc"} | variables

    def run(self, *command, succeeds=True, **variables):
        result = subprocess.run(
            command,
            cwd=self.root,
            env=self.environment(**variables),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (result.returncode == 0) == succeeds, result.stdout
        return result.stdout

    def start(self, *arguments, **variables):
        """Snakemake in the background, in a process group with its jobs."""
        return subprocess.Popen(
            ["snakemake", *arguments, "--cores", "2", *STUDY],
            cwd=self.root,
            env=self.environment(**variables),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def git(self, *arguments):
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        return self.run("git", *author, *arguments)

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", "A state")

    def clone(self, root):
        """Only what git holds."""
        self.git("clone", "--quiet", ".", str(root))
        return Project(root)

    def read(self, name):
        return (self.root / name).read_text()

    def propspan(self, command, **options):
        return self.run("propspan", command, *STUDY, **options)

    def snakemake(self, *arguments, cores=2, **options):
        return self.run("snakemake", *arguments, "--cores", str(cores), *STUDY, **options)

    def pending(self, *arguments):
        """The folders, under data/ and models/, of the jobs that a dry run lists."""
        outputs = " ".join(re.findall(r"  output: (.*)", self.snakemake("--dry-run", *arguments)))
        return set(re.findall(r"(?:data|models)/sample/([^\s,]+)\.done", outputs)) - {"preflight"}
