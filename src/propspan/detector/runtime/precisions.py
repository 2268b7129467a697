"""The precisions that a user can choose. The commands list them without importing torch."""

from typing import Literal, get_args

Precision = Literal["int8", "bfloat16", "float16", "float32"]
PRECISIONS = get_args(Precision)
