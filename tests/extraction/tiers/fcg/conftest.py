import re

import pytest

from extraction.text.spans import Span
from extraction.tiers import Pair, Passage


@pytest.fixture
def pair_of():
    """The proteins are the words in capitals, and `a` and `b` number them."""

    def make(text, a=0, b=1):
        names = [Span(*name.span()) for name in re.finditer(r"\b[A-Z]{3,}\d*", text)]
        return Pair(Passage(text, Span(0, len(text)), dict(enumerate(names))), a, b)

    return make
