"""The options that choose a study, which `plan` and `keep` take just as Snakemake does."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from propspan.cli.extras import require_pipeline

if TYPE_CHECKING:
    from propspan.workflow.plan import Plan


def add_study_options(parser: argparse.ArgumentParser) -> None:
    """Add --configfile and --config."""
    parser.add_argument(
        "--configfile",
        metavar="FILE",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        help="merged over config.yaml, such as studies/cpu.yaml (default: the full study)",
    )
    parser.add_argument(
        "--config",
        metavar="KEY=VALUE",
        nargs="+",
        action="extend",
        default=[],
        help="single settings, such as 'only=[lr-m]'",
    )


def plan_of(arguments: argparse.Namespace) -> Plan:
    """Check the chosen study's config, and derive its jobs."""
    require_pipeline("pooch")
    from propspan.workflow.config_files import merge_config_files
    from propspan.workflow.plan import Plan
    from propspan.workflow.validation import read_config

    return Plan(read_config(merge_config_files(arguments.configfile, arguments.config)))
