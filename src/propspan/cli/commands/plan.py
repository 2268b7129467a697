"""`propspan plan`: what is left of a study, and what it will cost."""

import argparse

from propspan.cli.study_options import add_study_options, plan_of


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Declare the command and its options."""
    parser = subparsers.add_parser(
        "plan",
        help="show what is left of a study, with estimated hours, disk and GPU memory",
        description="Show the jobs that Snakemake would run, and estimate their cost on this "
        "machine. It runs none of them, and fetches only the encoders' configurations.",
    )
    add_study_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Print the forecast, importing torch only once the config has passed."""
    plan = plan_of(arguments)
    from propspan.workflow.forecast import forecast

    for line in forecast(plan):
        print(line)
