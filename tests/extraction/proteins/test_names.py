import re

import pytest

from extraction.proteins.abbreviations import find_abbreviations
from extraction.proteins.lexicon import load_lexicon
from extraction.proteins.names import settle_names
from extraction.proteins.tagger import Name
from extraction.text.spans import Span


def settled(marked):
    """What stays of the names that the tagger found, which are given in braces."""
    text = re.sub("[{}]", "", marked)
    tagged = [
        Name(Span(match.start() - 2 * number, match.end() - 2 * number - 2), is_family=False)
        for number, match in enumerate(re.finditer("{.*?}", marked))
    ]
    abbreviations = list(find_abbreviations(text, Span(0, len(text))))
    return [one.name for one in settle_names(text, tagged, abbreviations, load_lexicon())]


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("Time to recurrence (TTR) was noted. {TTR} was associated with {EGFR}.", ["EGFR"]),
        (
            "Survival motor neuron (SMN) is lost. The {SMN} protein binds {GEMIN2}.",
            ["SMN", "SMN", "GEMIN2"],
        ),
        ("Cells got XQ71. XQ71 was toxic, and {XQ71} bound {EGFR}.", ["EGFR"]),
        ("Cells lack XQ71. The XQ71 gene is small, and {XQ71} bound it.", ["XQ71"] * 3),
        ("Cells lack {XQ71}. XQ71 is small, and {XQ71} bound it.", ["XQ71"] * 3),
        ("Xylose quinase (XQ) is small. XQ is rare, and {XQ} bound it.", ["XQ"] * 3),
        ("Cells lack MDM2. MDM2 is small, and {MDM2} bound it.", ["MDM2"] * 3),
        ("{SRT1720} and {tucatinib} bound {ERBB2}.", ["ERBB2"]),
    ],
)
def test_the_whole_abstract_decides_what_is_a_protein(marked, names):
    assert settled(marked) == names
