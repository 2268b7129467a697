"""Tiny random encoders with real tokenizers, trained on the sample's text."""

import torch
import transformers

from support import SAMPLE

SIZE = {
    "hidden_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 128,
    "max_position_embeddings": 520,
}
XLNET_SIZE = {"d_model": 64, "n_layer": 2, "n_head": 2, "d_inner": 128}
T5_SIZE = {"d_model": 64, "num_layers": 1, "num_heads": 2, "d_kv": 32, "d_ff": 128}
KINDS = {
    "bert": (transformers.BertTokenizer, transformers.BertConfig, SIZE),
    "roberta": (transformers.RobertaTokenizer, transformers.RobertaConfig, SIZE),
    "xlnet": (transformers.XLNetTokenizer, transformers.XLNetConfig, XLNET_SIZE),
    "t5": (
        transformers.T5Tokenizer,
        transformers.T5Config,
        T5_SIZE | {"decoder_start_token_id": 0},
    ),
}


class TinyEncoders(dict):
    def __init__(self, root):
        self.root = root

    def __missing__(self, kind):
        tokenizer_class, config_class, size = KINDS[kind]
        texts = [path.read_text("utf-8") for path in sorted(SAMPLE.glob("ptc/*-articles/*.txt"))]
        tokenizer = tokenizer_class().train_new_from_iterator(texts, 1500, show_progress=False)
        tokenizer.model_max_length = 512
        config = config_class(
            vocab_size=len(tokenizer),
            pad_token_id=tokenizer.pad_token_id,
            **size,
        )
        torch.manual_seed(0)
        auto = transformers.AutoModelForSeq2SeqLM if kind == "t5" else transformers.AutoModel
        auto.from_config(config).save_pretrained(self.root / kind)
        tokenizer.save_pretrained(self.root / kind)
        self[kind] = str(self.root / kind)
        return self[kind]
