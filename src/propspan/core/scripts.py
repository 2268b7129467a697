"""The scripts that are written without spaces, as parts of the `regex` module's sets."""

HAN = r"\p{Han}"
KANA = r"\p{Hiragana}\p{Katakana}ー"
SOUTHEAST_ASIAN = r"\p{Line_Break=Complex_Context}"
"""Thai, Lao, Khmer, Burmese and their relatives."""
UNSPACED = HAN + KANA + SOUTHEAST_ASIAN
