"""An encoder with a softmax over each token, and Yoosuf and Yang's (2019) additions to it."""

from pydantic import Field, PositiveFloat

from propspan.training.settings import LoopSettings


class Settings(LoopSettings):
    """The settings of a token classifier."""

    encoder: str
    max_length: int = Field(128, ge=4)
    dropout: float = Field(0.1, ge=0, lt=1)
    continuation_label: bool = False
    """Give a word's later tokens a label of their own, and the word its first token's."""
    sampling_weights: tuple[PositiveFloat, PositiveFloat] | None = None
    """Draw each epoch with replacement, weighing sentences without and with propaganda so."""
