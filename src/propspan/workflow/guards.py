"""Checks that stop a study before it wastes days or reports stale results."""

from collections.abc import Sequence

from propspan.errors import UserError


def check_gpu() -> None:
    import torch  # slow, and only a real run of the full study needs it

    if not torch.cuda.is_available():
        raise UserError(
            "This study takes days on a GPU, and this machine has none that torch can use.\n"
            "  --configfile studies/sample.yaml   every stage on invented data, in minutes\n"
            "  --configfile studies/cpu.yaml      the real data at a budget for two cores\n"
            "  --config require_gpu=false         this study all the same"
        )


def check_record(unrecorded: Sequence[str]) -> None:
    """Without its record of a file, Snakemake takes the file to be up to date, whatever changed."""
    if unrecorded:
        raise UserError(
            f"{len(unrecorded)} results, such as {unrecorded[0]}, exist without Snakemake's record "
            "of how they were made, and the config or the code has changed since.\n"
            "Bring .snakemake/metadata back (`dvc checkout` does), or make them anew with "
            "`--forceall`, or delete them."
        )
