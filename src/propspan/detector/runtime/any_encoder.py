"""A frozen encoder of any family, which transformers runs.

Families differ in what their layers take, so this one always runs whole, and in floats.
"""

from collections.abc import Sequence
from typing import Self

from torch import Tensor, nn
from transformers import AutoModel

from propspan.core.errors import UserError
from propspan.core.hub import with_revision
from propspan.detector.runtime.frozen import FrozenEncoder, Ids
from propspan.nn.downloads import fetch_encoder
from propspan.nn.encoder import load_pretrained


class AnyEncoder(FrozenEncoder):
    """A model of transformers, with its tokenizer."""

    def __init__(self, name: str, revision: str | None = None, layers: int | None = None) -> None:
        super().__init__()
        self.source = fetch_encoder(with_revision(name, revision))
        tokenizer, self.model = load_pretrained(AutoModel, str(self.source))
        self.tokenizer, config = tokenizer.backend_tokenizer, self.model.config
        self.opening, self.closing = tokenizer.cls_token_id, tokenizer.sep_token_id
        if config.is_encoder_decoder or None in (self.opening, self.closing):
            raise UserError(f"{name} is no plain encoder, with a [CLS] and a [SEP] token.")
        if hasattr(self.model, "pooler"):
            self.model.pooler = None  # One that was never published would be random each time.
        self.width, self.depth = config.hidden_size, layers or config.num_hidden_layers
        del self._stack()[self.depth :]
        config.num_hidden_layers = self.depth
        for module in self.modules():  # Buffers would otherwise be saved with what has learned.
            for key, buffer in list(module.named_buffers(recurse=False)):
                module.register_buffer(key, buffer, persistent=False)
        self.requires_grad_(False).eval()

    def train(self, mode: bool = True) -> Self:
        """A frozen encoder has no dropout."""
        return super().train(False)

    def upper_layers(self, frozen: int) -> Sequence[nn.Module]:
        """Layers that share their weights, as ALBERT's do, can only be adapted together."""
        return list(self._stack())[frozen:] or [self.model]

    def lower(self, ids: Ids, frozen: int) -> Tensor:
        return self.framed(ids)

    def upper(self, lowered: Tensor, frozen: int, mask: Tensor | None = None) -> Tensor:
        real = None if mask is None else mask.long()
        vectors: Tensor = self.model(input_ids=lowered, attention_mask=real).last_hidden_state
        return vectors

    def middle_and_top(self, ids: Ids, middle: int) -> tuple[Tensor, Tensor]:
        outputs = self.model(input_ids=self.framed(ids), output_hidden_states=True)
        # Some families normalise only at the top, and below it can overflow half precision.
        normalised = nn.functional.layer_norm(outputs.hidden_states[middle], [self.width])
        return normalised, outputs.last_hidden_state

    def _stack(self) -> nn.ModuleList:
        """The model's list of layers, whatever it is called, or an empty one."""
        lists = (module for module in self.model.modules() if isinstance(module, nn.ModuleList))
        depth = self.model.config.num_hidden_layers
        return next((each for each in lists if len(each) == depth), nn.ModuleList())
