"""Trains the shipped `lexical` and `fcg` tiers."""

from pathlib import Path

from extraction.corpora.held_out import held_out_documents
from extraction.corpora.unified_xml import read_corpora
from extraction.evaluation.systems import Remembering, left_for
from extraction.evaluation.word_tiers import trained_word_tiers
from extraction.syntax.parser import Parser
from extraction.tiers.fcg.counting.unlabelled import Unlabelled
from extraction.tiers.fcg.model_files import model_as_bytes
from extraction.tiers.rules.scores import RuleScores
from extraction.tiers.rules.tier import RuleTier


def train_word_tiers(data: Path, work: Path, out: Path) -> None:
    parser = Parser(str(out))
    rules = Remembering(RuleTier(parser, RuleScores.load()))
    aimed = read_corpora([data / f"ppi/AIMed-{part}.xml" for part in ("train", "test")])
    files = sorted(data.glob("unlabelled/*.jsonl.xz"))
    text = Unlabelled.from_files(files, work / "unlabelled", jobs=1).without(
        held_out_documents(data)
    )
    for name in ("lexical", "fcg"):
        (shipped,) = trained_word_tiers(name, [left_for(name, [rules], aimed)], aimed, text, parser)
        if fcd := shipped.model.fcd:
            fcd.couplings = fcd.couplings.only(fcd.cdfs)
        shipped.model.documents = sorted({instance.document for instance in aimed})
        (out / f"{name}.npz").write_bytes(model_as_bytes(shipped.model))
