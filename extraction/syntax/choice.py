"""Which parser a setting names. Loads nothing, so a mistake is reported at once."""

from pathlib import Path

from extraction.bundled import BUNDLED
from extraction.errors import UserError


def model_folder(choice: str) -> Path | None:
    """None for a package that Stanza publishes."""
    if choice in ("craft", "genia"):
        return None
    folder = BUNDLED if choice == "bundled" else Path(choice).expanduser().resolve()
    if not all((folder / name).is_file() for name in ("tagger.pt", "parser.pt")):
        raise UserError(
            "The parser must be bundled, craft, genia, or a folder with tagger.pt and parser.pt; "
            f"'{choice}' is none of these."
        )
    return folder
