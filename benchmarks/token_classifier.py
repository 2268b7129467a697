"""The alternative to our detector: a stock token classifier, on lines in sorted batches.

python -m benchmarks.token_classifier ENCODER ARTICLES.jsonl

Its head is untrained, which takes the same time. It only picks each token's label and decodes no
spans, which favours it.
"""

import json
import os
import sys
from pathlib import Path

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from propspan.nn.device import Device

LABELS = 29
TOKENS_IN_BATCH = 1024


class InTransformers:
    def __init__(self, encoder: str) -> None:
        self.tokenizer, device = AutoTokenizer.from_pretrained(encoder), Device.best()
        self.model = AutoModelForTokenClassification.from_pretrained(
            encoder, num_labels=LABELS, dtype=device.dtype
        ).to(device.type)

    @torch.inference_mode()
    def logits(self, batch):
        return self.model(**batch.convert_to_tensors("pt").to(self.model.device)).logits

    def label(self, texts: list[str]) -> list[list[int]]:
        lines = [line for text in texts for line in text.split("\n") if line.strip()]
        waiting, labels = sorted(self.tokenizer(lines, truncation=True)["input_ids"], key=len), []
        while waiting:
            size = max(1, TOKENS_IN_BATCH // len(waiting[-1]))
            batch = self.tokenizer.pad({"input_ids": waiting[-size:]})
            del waiting[-size:]
            labels += self.logits(batch).argmax(-1).tolist()
        return labels


class InOnnxRuntime(InTransformers):
    def __init__(self, encoder: str, path: Path) -> None:
        import onnxruntime

        self.tokenizer, options = (
            AutoTokenizer.from_pretrained(encoder),
            onnxruntime.SessionOptions(),
        )
        options.intra_op_num_threads = len(os.sched_getaffinity(0))
        self.session = onnxruntime.InferenceSession(path, options)

    def logits(self, batch):
        return self.session.run(None, dict(batch.convert_to_tensors("np")))[0]


def export(encoder: str, path: Path) -> None:
    """With ONNX Runtime's fusions for transformers, and then in int8."""
    from onnx import TensorProto
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model

    model = AutoModelForTokenClassification.from_pretrained(
        encoder, num_labels=LABELS, attn_implementation="eager"
    )
    batch = AutoTokenizer.from_pretrained(encoder)(["A", "A b"], padding=True, return_tensors="pt")
    names, exact = ["input_ids", "attention_mask"], str(path.with_name("float32.onnx"))
    axes = {name: {0: "line", 1: "token"} for name in names}
    inputs = tuple(batch[name] for name in names)
    torch.onnx.export(model, inputs, exact, input_names=names, dynamic_axes=axes, dynamo=False)
    shape = model.config.num_attention_heads, model.config.hidden_size
    optimize_model(exact, "bert", *shape).save_model_to_file(exact)
    quantize_dynamic(exact, path, extra_options={"DefaultTensorType": TensorProto.FLOAT})
    Path(exact).unlink()


if __name__ == "__main__":
    rows = Path(sys.argv[2]).read_text().splitlines()
    print(json.dumps(InTransformers(sys.argv[1]).label([json.loads(row)["text"] for row in rows])))
