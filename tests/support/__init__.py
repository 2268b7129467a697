from pathlib import Path

PROJECT = Path(__file__).parents[2]
SAMPLE = PROJECT / "sample"
