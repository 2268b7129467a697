"""The alternatives to our detector: its own encoder, with its adapters merged, in stock runtimes.

Each runs in 8-bit integers, on sentences in sorted batches, with a batch for each core. None
decodes spans, and none sees a sentence's neighbours, both of which favour it.
"""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer, RobertaConfig, RobertaModel

from benchmarks.material import DATA
from propspan.core.hub import with_revision
from propspan.detector.manifest import weights_digest
from propspan.detector.model import Model
from propspan.detector.released import find_detector
from propspan.nn.downloads import fetch_encoder

# OpenVINO and ONNX Runtime would report their use to their makers.
os.environ.update(CI="true", NNCF_CI="1", ORT_DISABLE_TELEMETRY="1")

CORES = len(os.sched_getaffinity(0))
TOKENS_IN_BATCH = 512
INPUTS = ["input_ids", "attention_mask"]
MODULES = {
    "project.0": "attention.self.query",
    "project.1": "attention.self.key",
    "project.2": "attention.self.value",
    "mix": "attention.output.dense",
    "expand": "intermediate.dense",
    "contract": "output.dense",
}


def stock_folder(name: str, depth: int | None = None) -> Path:
    """A released model's encoder as transformers stores it, or only its lowest layers."""
    folder = DATA / "encoders" / f"{name}-{weights_digest(find_detector(name))[:8]}-{depth}"
    if (folder / "tokenizer.json").exists():
        return folder
    ours = Model.load(find_detector(name), device="cpu", precision="float32")
    shape, layers = ours.manifest.architecture, ours.reader.network.encoder.layers[:depth]
    published = fetch_encoder(with_revision(shape.encoder, shape.revision))
    model = AutoModel.from_pretrained(published, num_hidden_layers=len(layers))
    if model.config.model_type == "xlm-roberta":  # The converters know it by its twin's name.
        config = RobertaConfig.from_dict(model.config.to_dict() | {"model_type": "roberta"})
        model = RobertaModel.from_pretrained(published, config=config)
    for own, stock in zip(layers, model.encoder.layer, strict=True):
        for here, there in MODULES.items():
            stock.get_submodule(there).weight.data = own.get_submodule(here).weight.data
    model.save_pretrained(folder)
    AutoTokenizer.from_pretrained(published).save_pretrained(folder)
    return folder


class Runtime:
    """A subclass converts the encoder into a file or folder, loads that, and encodes a batch."""

    def __init__(self, folder: Path) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        converted = folder / type(self).__name__
        if not converted.exists():
            partial = converted.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            self.convert(folder, partial)
            partial.rename(converted)
        self.load(converted)

    def read(self, sentences: list[str]) -> list[np.ndarray]:
        """The top layer's vectors of each sentence, with its special tokens."""
        ids = self.tokenizer(sentences, truncation=True)["input_ids"]
        waiting, batches = sorted(range(len(ids)), key=lambda index: len(ids[index])), []
        while waiting:
            size = max(1, TOKENS_IN_BATCH // len(ids[waiting[-1]]))
            batches.append(waiting[-size:])
            del waiting[-size:]
        with ThreadPoolExecutor(CORES) as pool:
            results = pool.map(self.encode, ([ids[index] for index in b] for b in batches))
        placed = {
            i: r
            for b, rows in zip(batches, results, strict=True)
            for i, r in zip(b, rows, strict=True)
        }
        return [placed[index][: len(row)] for index, row in enumerate(ids)]

    def padded(self, ids: list[list[int]]) -> dict[str, np.ndarray]:
        return dict(self.tokenizer.pad({"input_ids": ids}, return_tensors="np"))


class CTranslate2(Runtime):
    def convert(self, folder: Path, output: Path) -> None:
        from ctranslate2.converters import TransformersConverter

        TransformersConverter(str(folder)).convert(str(output), quantization="int8", force=True)

    def load(self, converted: Path) -> None:
        from ctranslate2 import Encoder

        self.encoder = Encoder(
            str(converted), compute_type="int8", inter_threads=CORES, intra_threads=1
        )

    def encode(self, ids: list[list[int]]) -> np.ndarray:
        return np.array(self.encoder.forward_batch(ids).last_hidden_state)


class OnnxRuntime(Runtime):
    def convert(self, folder: Path, output: Path) -> None:
        from onnx import TensorProto
        from onnxruntime.quantization import quantize_dynamic
        from onnxruntime.transformers.optimizer import optimize_model

        config, exact = export_onnx(folder, output), output / "exact.onnx"
        fused = optimize_model(
            str(exact), "bert", config.num_attention_heads, config.hidden_size, opt_level=0
        )
        if (count := fused.get_fused_operator_statistics()["Attention"]) < config.num_hidden_layers:
            raise RuntimeError(f"ONNX Runtime fused the attention of only {count} layers")
        fused.save_model_to_file(str(exact))
        quantize_dynamic(
            exact,
            output / "int8.onnx",
            per_channel=True,
            reduce_range=not torch.cpu.get_capabilities().get("avx512_vnni"),
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
        exact.unlink()

    def load(self, converted: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(converted / "int8.onnx", options)

    def encode(self, ids: list[list[int]]) -> np.ndarray:
        return self.session.run(None, self.padded(ids))[0]


class OpenVino(Runtime):
    def convert(self, folder: Path, output: Path) -> None:
        import nncf
        import openvino

        from propspan.detector.runtime.quantising import SAMPLE

        export_onnx(folder, output)
        sample = [self.padded([self.tokenizer(part)["input_ids"]]) for part in SAMPLE.split(". ")]
        model = nncf.quantize(
            openvino.Core().read_model(output / "exact.onnx"),
            nncf.Dataset(sample),
            model_type=nncf.ModelType.TRANSFORMER,
            subset_size=len(sample),
        )
        openvino.save_model(model, output / "int8.xml", compress_to_fp16=False)
        (output / "exact.onnx").unlink()

    def load(self, converted: Path) -> None:
        import openvino

        settings = {"PERFORMANCE_HINT": "THROUGHPUT", "NUM_STREAMS": CORES}
        self.model = openvino.Core().compile_model(converted / "int8.xml", "CPU", settings)

    def encode(self, ids: list[list[int]]) -> np.ndarray:
        return self.model.create_infer_request().infer(self.padded(ids))[0]


RUNTIMES = {"CTranslate2": CTranslate2, "ONNX Runtime": OnnxRuntime, "OpenVINO": OpenVino}


class Exported(torch.nn.Module):
    """The encoder with its mask in the form that ONNX Runtime's optimiser recognises."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        vectors = self.model.embeddings(ids, torch.zeros_like(ids))
        mask = (1.0 - mask.unsqueeze(1).unsqueeze(2).float()) * -10000.0
        for layer in self.model.encoder.layer:
            own = layer.attention.self
            query, key, value = (part(vectors) for part in (own.query, own.key, own.value))
            shape = (*query.shape[:2], own.num_attention_heads, own.attention_head_size)
            scores = query.view(shape).permute(0, 2, 1, 3) @ key.view(shape).permute(0, 2, 3, 1)
            weights = (scores / own.attention_head_size**0.5 + mask).softmax(dim=-1)
            mixed = (weights @ value.view(shape).permute(0, 2, 1, 3)).permute(0, 2, 1, 3)
            vectors = layer.attention.output(mixed.reshape(*shape[:2], own.all_head_size), vectors)
            vectors = layer.output(layer.intermediate(vectors), vectors)
        return vectors


def export_onnx(folder: Path, output: Path):
    """Write exact.onnx, and give the encoder's configuration."""
    model, ones = AutoModel.from_pretrained(folder), torch.ones(2, 5, dtype=torch.long)
    torch.onnx.export(
        Exported(model).eval(),
        (5 * ones, ones),
        output / "exact.onnx",
        input_names=INPUTS,
        dynamic_axes={name: {0: "sentence", 1: "token"} for name in INPUTS},
        dynamo=False,
    )
    return model.config
