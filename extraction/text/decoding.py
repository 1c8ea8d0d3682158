from charset_normalizer import from_bytes

from extraction.errors import UserError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:  # most lines, and a hundred times quicker
        return data.decode()
    # Symbols and Greek letters look like noise to the library, so it may only rule encodings out.
    possible = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    if not possible:
        raise UserError("This is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return str(min(possible, key=lambda match: match.encoding == "cp1252")).lstrip("\ufeff")
