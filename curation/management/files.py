"""What `import` and `extract` share: how files are to be read, and what is said of them."""

import sys
from argparse import ArgumentParser

from extraction.readers.asides import Asides

ENCODING_ADVICE = (
    "If these words look wrong, give the file again with --encoding, as in gbk or cp932."
)


def add_reading_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--annotations",
        action="store_true",
        help="use a PubTator or BioC file's protein annotations instead of the tagger",
    )
    parser.add_argument(
        "--encoding", default="", help="of text that is not Unicode: cp1252, gbk, cp932, cp949, ..."
    )


def tell(name: object, *notes: str) -> None:
    for note in notes:
        print(f"{name}: {note}", file=sys.stderr)


def tell_encoding(name: object, asides: Asides) -> None:
    if asides.encoding:
        tell(name, asides.how_it_was_read, *[ENCODING_ADVICE] * bool(asides.doubtful_words))
