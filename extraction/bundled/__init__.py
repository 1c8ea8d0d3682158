"""The shipped models and lexicon; MODEL_CARD.md describes them."""

from pathlib import Path

BUNDLED = Path(__file__).parent
