"""The lexical SVM, the FCD one, or their weighted sum, as a calibrated score."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from extraction.errors import UserError
from extraction.tiers.fcg.couplings import Couplings, ranked_cdfs
from extraction.tiers.fcg.described import Described, Floats, Labelled
from extraction.tiers.fcg.fcd_model import FcdDesign, FcdModel
from extraction.tiers.fcg.lexical_model import LexicalModel
from extraction.tiers.fcg.ngrams import LEXICAL_SETS, Keys

_SHARES = (3 / 5, 2 / 5)


class Design(NamedTuple):
    sets: tuple[str, ...] = ()
    fcd: FcdDesign | None = None

    def without_corpus(self) -> "Design":
        """DS-EDFs exist only for the examples that were at hand when the text was counted."""
        if not self.fcd:
            return self
        edfs = tuple(name for name in self.fcd.edfs if name != "DS")
        return self._replace(fcd=self.fcd._replace(edfs=edfs))


_PAPERS = FcdDesign(("SP", "CP", "DS"))
_OURS = FcdDesign(("SP", "CP", "DS", "GA"), "pmi")
DESIGNS = {
    "lexical": Design(LEXICAL_SETS),
    "fcd": Design(fcd=_OURS),
    "fcg": Design(LEXICAL_SETS, _OURS),
    "fcd-paper": Design(fcd=_PAPERS),
    "fcg-paper": Design(LEXICAL_SETS, _PAPERS),
}


@dataclass
class WordModel:
    lexical: LexicalModel | None
    fcd: FcdModel | None
    slopes: list[float]  # of those two, where they exist
    bias: float
    best_threshold: float  # for F1, on held-out training documents
    documents: list[str] = field(default_factory=list)  # that it was trained on

    @classmethod
    def fit(
        cls,
        design: Design,
        train: Labelled,
        couplings: Couplings | None = None,
        cdfs: Keys | None = None,
    ) -> "WordModel":
        """`couplings` must count the CDFs: those given, or else the best of `train`."""
        require_both_classes(train)
        lexical, fcd = LexicalModel.fit(design.sets, train) if design.sets else None, None
        if design.fcd:
            assert couplings is not None
            cdfs = ranked_cdfs(train)[0] if cdfs is None else cdfs
            fcd = FcdModel.fit(design.fcd, couplings, cdfs, train)
        return cls.combining(lexical, fcd, train)

    @classmethod
    def combining(
        cls,
        lexical: tuple[LexicalModel, Floats] | None,
        fcd: tuple[FcdModel, Floats] | None,
        train: Labelled,
    ) -> "WordModel":
        """Each part comes with its held-out margins on `train`."""
        from sklearn.linear_model import LogisticRegression  # slow to load, and not for scoring

        held_out = [part[1] for part in (lexical, fcd) if part]
        # The shares mean what they say only once both margins are equally spread.
        shares = np.array(_SHARES[: len(held_out)]) / (np.std(held_out, axis=1) + 1e-9)
        combined = (shares @ held_out)[:, None]
        calibration = LogisticRegression().fit(combined, train.labels)
        return cls(
            lexical[0] if lexical else None,
            fcd[0] if fcd else None,
            slopes=(shares * calibration.coef_[0, 0]).tolist(),
            bias=float(calibration.intercept_[0]),
            best_threshold=_best_threshold(calibration.predict_proba(combined)[:, 1], train),
            documents=sorted(set(train.documents)),
        )

    def scores(self, described: Described) -> Floats:
        """From 0 to 1."""
        margins = [part.margins(described) for part in (self.lexical, self.fcd) if part]
        return np.asarray(expit(np.array(self.slopes) @ margins + self.bias))


def require_both_classes(train: Labelled) -> None:
    if any(len(set(train.labels[seen])) < 2 for seen, _ in train.inner_folds()):
        raise UserError(
            "Training needs interacting pairs and other pairs, each in at least two documents."
        )


def _best_threshold(scores: Floats, train: Labelled) -> float:
    """The middle of those whose F1 is near the best: the very peak is mostly noise."""
    thresholds = np.linspace(0.01, 0.99, 99)
    accepted = scores > thresholds[:, None]
    f1 = 2 * (accepted & train.labels).sum(axis=1) / (accepted.sum(axis=1) + train.labels.sum())
    return float(thresholds[f1 >= f1.max() - 0.01].mean())
