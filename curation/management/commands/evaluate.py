import json
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from curation.management.unlabelled import add_unlabelled_options, unlabelled_text
from extraction.corpora.unified_xml import Instance, read_corpora, read_sentences
from extraction.errors import UserError
from extraction.evaluation.predictions import write_predictions
from extraction.evaluation.report import score_tables, scores_as_json
from extraction.evaluation.scores import counts_by_finder, score_judgements
from extraction.tiers import Judgement
from extraction.tiers.catalogue import DESCRIPTIONS

_MENTIONS = {"gold": "Gold mentions", "tagged": "Tagged mentions, matched by overlap"}


class Command(BaseCommand):
    help = "Scores a system on a corpus in the unified PPI XML format."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS.xml")
        tiers = ", ".join(DESCRIPTIONS)
        parser.add_argument(
            "--system", required=True, help=f"joined by +: {tiers}, outside, or a paper's baseline"
        )
        training = parser.add_mutually_exclusive_group()
        training.add_argument("--folds", type=int, help="cross-validate, split by document")
        training.add_argument("--train", nargs="+", type=Path, metavar="CORPUS.xml")
        parser.add_argument(
            "--outside", type=Path, metavar="IN.tsv", help="another tool's predictions"
        )
        parser.add_argument(
            "--mentions",
            choices=list(_MENTIONS),
            default="gold",
            help="`tagged` starts from raw text, and counts what the tagger misses",
        )
        add_unlabelled_options(parser)
        parser.add_argument("--predictions", type=Path, metavar="OUT.tsv")
        parser.add_argument("--json", type=Path, metavar="OUT.json")
        parser.add_argument("--plot", type=Path, metavar="OUT.png", help="also .svg or .pdf")

    def handle(self, *, corpora: list[Path], **options: Any) -> None:
        _check(options)
        protocol, instances, judgements = _judged(corpora, options)
        scores = score_judgements(instances, judgements)
        by_finder = counts_by_finder(instances, judgements)
        names = [path.name for path in corpora]
        self.stdout.write(f"# {options['system']} on {', '.join(names)}\n\n")
        self.stdout.write(
            f"{_MENTIONS[options['mentions']]}; {protocol}. 95% intervals are in brackets.\n\n"
        )
        self.stdout.write(score_tables(scores, by_finder))
        if options["predictions"]:
            write_predictions(options["predictions"], instances, judgements)
        if options["json"]:
            about = {
                "system": options["system"],
                "corpora": names,
                "protocol": protocol,
                "mentions": options["mentions"],
            }
            options["json"].write_text(
                json.dumps(about | scores_as_json(scores, by_finder), indent=1)
            )
        if options["plot"]:
            from extraction.evaluation.papers.plot import plot_by_minimum

            plot_by_minimum(options["plot"], {options["system"]: scores})


def _judged(
    corpora: list[Path], options: dict[str, Any]
) -> tuple[str, Sequence[Instance], Sequence[Judgement]]:
    """The protocol in words, and what is to be scored."""
    gold = instances = read_corpora(corpora)
    # These take seconds to import, which --help and a mistyped name do without.
    from extraction.evaluation.raw_text import RawText
    from extraction.evaluation.systems import System
    from extraction.pipeline import load_pipeline
    from extraction.syntax.parser import Parser

    raw = None
    if options["mentions"] == "tagged":
        pipeline = load_pipeline(settings.PPI_PARSER)
        raw = RawText(read_sentences(corpora), gold, pipeline)
        instances, parser = raw.instances, pipeline.parser
    else:
        parser = Parser(settings.PPI_PARSER)
    system = System(options["system"], parser, options["outside"], unlabelled_text(options))
    if options["folds"] is not None:
        protocol = f"{options['folds']} folds by document"
        judgements = system.cross_validated(gold, options["folds"], raw.instances if raw else None)
    elif options["train"]:
        protocol = f"trained on {', '.join(path.name for path in options['train'])}"
        judgements = system.trained_on(read_corpora(options["train"]), instances)
    else:
        protocol, judgements = "as shipped", system.shipped(instances)
    if raw:
        instances, judgements = raw.scored(judgements)
    return protocol, instances, judgements


def _check(options: dict[str, Any]) -> None:
    """Before minutes are spent on training."""
    inputs = [*(options["train"] or ()), *(options["unlabelled"] or ()), options["outside"]]
    for path in filter(None, (options["predictions"], options["json"], options["plot"])):
        if not path.parent.is_dir():
            raise UserError(f"The folder {path.parent} does not exist.")
        if path.suffix == ".xml" or path.resolve() in [one.resolve() for one in inputs if one]:
            raise UserError(f"{path} looks like an input, and is not overwritten.")
    if options["mentions"] == "tagged" and (options["outside"] or options["predictions"]):
        raise UserError("A predictions file names gold mentions. Drop --mentions tagged.")
    if options["plot"]:
        from extraction.evaluation.papers.plot import FORMATS

        if options["plot"].suffix.lower() not in FORMATS:
            raise UserError(f"The plot's name must end in {' or '.join(FORMATS)}.")
