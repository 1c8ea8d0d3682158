"""How often two curators agree when neither has seen the other's vote."""

from typing import NamedTuple

from curation.models.votes import Facet
from curation.queries.precision import Precision, Totals


class Agreement(NamedTuple):
    """Numbers of sentences."""

    both_rejected: int
    split: int
    both_accepted: int

    @classmethod
    def from_totals(cls, totals: Totals) -> "Agreement":
        by_accepts = totals[Facet.BLIND_ACCEPTS]
        return cls(*(by_accepts.get(accepts, Precision()).sentences.found for accepts in "012"))

    @property
    def sentences(self) -> int:
        return sum(self)

    @property
    def alpha(self) -> float | None:
        """Krippendorff's, for two values and two votes each. Undefined if all votes are alike."""
        accepts, rejects = 2 * self.both_accepted + self.split, 2 * self.both_rejected + self.split
        if not accepts or not rejects:
            return None
        return 1 - (accepts + rejects - 1) * self.split / (accepts * rejects)
