"""Tiny random encoders with real tokenizers, trained on the sample's text."""

import torch
import transformers

from support import SAMPLE

SIZE = {
    "hidden_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 128,
}
KINDS = {
    "bert": (transformers.BertTokenizer, transformers.BertConfig),
    "roberta": (transformers.RobertaTokenizer, transformers.RobertaConfig),
}


class TinyEncoders(dict):
    def __init__(self, root):
        self.root = root

    def __missing__(self, kind):
        tokenizer_class, config_class = KINDS[kind]
        texts = [path.read_text("utf-8") for path in sorted(SAMPLE.glob("ptc/*-articles/*.txt"))]
        tokenizer = tokenizer_class().train_new_from_iterator(texts, 1500, show_progress=False)
        tokenizer.model_max_length = 512
        config = config_class(
            vocab_size=len(tokenizer),
            pad_token_id=tokenizer.pad_token_id,
            max_position_embeddings=520,
            **SIZE,
        )
        torch.manual_seed(0)
        transformers.AutoModel.from_config(config).save_pretrained(self.root / kind)
        tokenizer.save_pretrained(self.root / kind)
        self[kind] = str(self.root / kind)
        return self[kind]
