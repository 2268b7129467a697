"""Where a model runs, and in which precision."""

from dataclasses import dataclass
from typing import Self

import torch


@dataclass(frozen=True)
class Device:
    type: str
    dtype: torch.dtype

    @classmethod
    def best(cls) -> Self:
        """Half precision only where the hardware has it: emulated, it is slower than float32."""
        if torch.cuda.is_available():
            has_bfloat16 = torch.cuda.is_bf16_supported(including_emulation=False)
            return cls("cuda", torch.bfloat16 if has_bfloat16 else torch.float16)
        features = torch.cpu.get_capabilities()
        has_bfloat16 = features.get("avx512_bf16") or features.get("amx_bf16")
        return cls("cpu", torch.bfloat16 if has_bfloat16 else torch.float32)

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.type, self.dtype, enabled=self.dtype != torch.float32)

    def __str__(self) -> str:
        return f"{self.type}, {str(self.dtype).removeprefix('torch.')}"
