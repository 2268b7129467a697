"""Runs the tests of on_gpu.py in a process of their own, where the pretend GPU can stay."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("precision", ["bfloat16", "float16"])
def test_everything_runs_on_a_gpu(precision, tmp_path):
    tests = Path(__file__).with_name("on_gpu.py")
    options = ["-q", "--tb=short", "-p", "no:cacheprovider", f"--basetemp={tmp_path}"]
    command = [sys.executable, "-m", "pytest", *options, tests, "-k", f"in_{precision}"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
