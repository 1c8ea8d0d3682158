import pytest

from extraction.readers.full_text.outline import Outline
from extraction.readers.record import Record
from extraction.readers.sections import SectionType


@pytest.fixture(scope="session")
def read(pipeline):
    """Extracts an article that is given as the text under each heading, and legends by label."""

    def extract(abstract="", legends=(), tiers=("rules",), **sections):
        outline = Outline()
        for heading, text in sections.items():
            outline.heading(heading)
            for paragraph in text.split("\n"):
                outline.paragraph(paragraph)
        for label, text in dict(legends).items():
            outline.legend(SectionType.FIGURE, label, [text])
        record = outline.added_to(Record("A study.", abstract), "", "xml")
        return pipeline.extract([record], tiers)[0]

    return extract
