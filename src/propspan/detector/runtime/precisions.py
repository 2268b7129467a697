"""The precisions that a user can choose. The commands list them without importing torch."""

PRECISIONS = ("int8", "bfloat16", "float16", "float32")
