"""What a file holds besides its records, added up."""

from collections import Counter
from collections.abc import Iterable, Iterator

from extraction.readers.record import BadRecord, Deletion, Doubt, Entry, NotAnId, Record, Remark
from extraction.text.decoding import ENCODINGS

_MOST_COUNTED, _MOST_SHOWN, _LONGEST_WORD = 10_000, 8, 40


class Asides:
    def __init__(self) -> None:
        self.deleted: list[int] = []
        self.encoding = ""  # unless all was Unicode
        self._words = Counter[str]()
        self._counts = Counter[str]()

    def sift(self, entries: Iterable[Entry]) -> Iterator[Record | BadRecord | NotAnId]:
        for entry in entries:
            if isinstance(entry, Remark):
                self.add(entry)
            elif isinstance(entry, Deletion):
                self.deleted.append(entry.pmid)
            elif isinstance(entry, Doubt):
                self.encoding = entry.encoding
                if len(self._words) < _MOST_COUNTED:
                    self._words.update(one.strip(".,;:()")[:_LONGEST_WORD] for one in entry.words)
            else:
                yield entry

    def add(self, remark: Remark) -> None:
        self._counts[remark.subject] += remark.count

    @property
    def remarks(self) -> list[str]:
        return [str(Remark(*counted)) for counted in self._counts.items()]

    @property
    def doubtful_words(self) -> list[str]:
        """The commonest that depend on the encoding, and first those that look like names."""
        ranked = sorted(self._words, key=lambda word: (not word[:1].isupper(), -self._words[word]))
        return ranked[:_MOST_SHOWN]

    @property
    def how_it_was_read(self) -> str:
        words = ", ".join(self.doubtful_words) or "no title or abstract"
        more = " and more" * (len(self._words) > _MOST_SHOWN)
        name = ENCODINGS.get(self.encoding, self.encoding)
        return f"The text is not Unicode, and was read as {name}. This affects {words}{more}."
