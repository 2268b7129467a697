"""Tiny random encoders with real tokenizers, made from the sample's text."""

import re
import string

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
LOCAL = {"local_attention": 8} | {f"{n}_token_id": 2 for n in ("bos", "eos", "cls", "sep")}
XLNET_SIZE = {"d_model": 64, "n_layer": 2, "n_head": 2, "d_inner": 128}
T5_SIZE = {"d_model": 64, "num_layers": 1, "num_heads": 2, "d_kv": 32, "d_ff": 128}
KINDS = {
    "bert": (transformers.BertTokenizer, transformers.BertConfig, SIZE),
    "roberta": (transformers.RobertaTokenizer, transformers.RobertaConfig, SIZE),
    "modernbert": (transformers.BertTokenizer, transformers.ModernBertConfig, SIZE | LOCAL),
    "albert": (transformers.BertTokenizer, transformers.AlbertConfig, SIZE),
    "xlnet": (transformers.XLNetTokenizer, transformers.XLNetConfig, XLNET_SIZE),
    "t5": (
        transformers.T5Tokenizer,
        transformers.T5Config,
        T5_SIZE | {"decoder_start_token_id": 0},
    ),
}


def tokenizer_of(kind, tokenizer_class):
    """Training WordPiece or Unigram gives another vocabulary each time, so theirs are listed."""
    texts = [path.read_text("utf-8") for path in sorted(SAMPLE.glob("ptc/*-articles/*.txt"))]
    if kind == "roberta":
        return tokenizer_class().train_new_from_iterator(texts, 1500, show_progress=False)
    is_wordpiece = tokenizer_class is transformers.BertTokenizer
    text = " ".join(texts).lower() if is_wordpiece else " ".join(texts)
    # Long words are left out, so that some words take several tokens.
    words = sorted({word for word in re.findall(r"\w+", text) if 1 < len(word) < 9})
    letters = sorted(set(text + string.printable) - set(string.whitespace))
    if is_wordpiece:
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *letters]
        pieces += [f"##{letter}" for letter in letters]
        return tokenizer_class(vocab={piece: id for id, piece in enumerate(pieces)})
    specials = ["<pad>", "</s>", "<unk>"] if kind == "t5" else ["<unk>", "<s>", "</s>", "<pad>"]
    pieces = [*specials, "▁", *(f"▁{word}" for word in words), *letters]
    return tokenizer_class(vocab=[(piece, -1.0) for piece in pieces])


class TinyEncoders(dict):
    def __init__(self, root):
        self.root = root

    def __missing__(self, kind):
        tokenizer_class, config_class, size = KINDS[kind]
        tokenizer = tokenizer_of(kind, tokenizer_class)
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
