import json
import re
import subprocess
import sys

import pytest
from django.core.management import call_command

from extraction.corpora.unified_xml import read_corpora
from extraction.counts import Counts
from extraction.errors import UserError
from extraction.evaluation.baselines.hybrid import Hybrid
from extraction.evaluation.systems import CLASSIFIERS, System

# In each, P1 and P2 interact. The rules find only the first.
TEMPLATES = (
    "P1 binds P2 but P3 was absent.",
    "P1 showed a very strong and specific affinity for P2 in cells that lack P3.",
)


def write_corpus(path, documents=8):
    parts = []
    for d in range(documents):
        parts.append(f'<document id="d{d}">')
        for s, template in enumerate(TEMPLATES):
            text, at = template.replace("P", f"Q{d}{s}x"), f"d{d}.s{s}"
            parts.append(f'<sentence id="{at}" text="{text}">')
            for e, name in enumerate(re.finditer(r"Q\w+", text)):
                offsets = f"{name.start()}-{name.end()}"
                parts.append(f'<entity id="{at}.e{e}" charOffset="{offsets}" text="{name[0]}"/>')
            parts.append(f'<interaction e1="{at}.e0" e2="{at}.e1"/></sentence>')
        parts.append("</document>")
    path.write_text(f"<corpus>{''.join(parts)}</corpus>")
    return path


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus.xml")


@pytest.fixture
def unlabelled(tmp_path):
    text = " ".join(TEMPLATES).replace("P1", "GRB2").replace("P2", "SOS1").replace("P3", "TP53")
    (path := tmp_path / "text.jsonl").write_text(json.dumps({"abstract": f"{text} " * 170}))
    return path


@pytest.fixture
def evaluate(tmp_path):
    def run(*arguments):
        call_command("evaluate", *arguments, "--json", tmp_path / "out.json")
        return json.loads((tmp_path / "out.json").read_text())

    return run


def test_the_figures_are_those_of_the_reference_scorer(evaluate, shared, tmp_path):
    aimed, predictions = shared / "data/ppi/AIMed-train.xml", tmp_path / "out.tsv"
    ours = evaluate(aimed, "--system", "rules+nb", "--folds", "3", "--predictions", predictions)
    command = [sys.executable, shared / "tools/score_pairs.py", predictions, aimed, "--json"]
    theirs = json.loads(subprocess.check_output(command))
    assert len(theirs) == 10
    for row, figures in theirs.items():
        assert {name: ours[row][name] for name in figures} == pytest.approx(figures)
        low, high = ours[row]["intervals"]["precision"]
        assert low < figures["precision"] < high


def test_the_rules_keep_their_precision(evaluate, shared):
    figures = evaluate(shared / "data/ppi/AIMed-train.xml", "--system", "rules")
    assert figures["relation@1"]["precision"] > 0.93
    assert figures["relation@1"]["recall"] > 0.25
    assert list(figures["found_by"]) == [f"R{number}" for number in range(1, 9)]


@pytest.mark.parametrize("name", [*CLASSIFIERS, "lexical"])
def test_each_tier_learns_what_the_rules_miss(parser, tmp_path, name):
    instances = read_corpora([write_corpus(tmp_path / "corpus.xml", documents=30)])
    judgements = System(f"rules+{name}", parser).cross_validated(instances, 3)
    found = [one.finding.tier for one in judgements if one.is_positive]
    assert (found.count("rules"), found.count(name)) == (30, 30)
    assert [one.is_positive for one in judgements] == [one.is_interaction for one in instances]


def test_the_stack_learns_it_too_and_chooses_its_own_thresholds(parser, tmp_path):
    instances = read_corpora([write_corpus(tmp_path / "corpus.xml", documents=60)])
    judgements = System("strict+balanced", parser).cross_validated(instances, 2)
    assert [one.is_positive for one in judgements] == [one.is_interaction for one in instances]
    assert {one.finding.tier for one in judgements if one.finding} == {"rules", "strict"}


def test_from_raw_text_the_taggers_misses_and_extras_count(evaluate, tmp_path):
    sentences = {
        "GRB2 binds SOS1.": ("0-4", "11-15"),
        "This binds that.": ("0-4", "11-15"),  # names that no tagger would see
        "MDM2 binds TP53.": (),  # names that the corpus leaves out
    }
    parts = []
    for n, (text, spans) in enumerate(sentences.items()):
        parts.append(f'<sentence id="s{n}" text="{text}">')
        parts += [f'<entity id="e{n}{s}" charOffset="{s}" text="{n}{s}"/>' for s in spans]
        parts += [f'<interaction e1="e{n}0-4" e2="e{n}11-15"/>' * bool(spans), "</sentence>"]
    (path := tmp_path / "raw.xml").write_text(
        f'<c><document id="d">{"".join(parts)}</document></c>'
    )
    scores = evaluate(path, "--system", "rules", "--mentions", "tagged")["relation@1"]
    assert (scores["tp"], scores["fp"], scores["recall"]) == (1, 1, 0.5)


def test_a_second_tier_trains_on_other_documents_and_rejected_pairs(parser, corpus, monkeypatch):
    instances, calls = read_corpora([corpus]), []
    monkeypatch.setattr(Hybrid, "fit", lambda self, pairs, labels: calls.append(pairs))
    monkeypatch.setattr(
        Hybrid, "scores", lambda self, pairs: calls.append(pairs) or [0] * len(pairs)
    )
    System("rules+hybrid", parser).cross_validated(instances, 4)
    document = {one.pair: one.document for one in instances}
    for train, test in zip(calls[:4], calls[4:], strict=True):
        assert {document[pair] for pair in train}.isdisjoint(document[pair] for pair in test)
        assert (len(train), len(test)) == (6 * 5, 2 * 5)


def test_an_outside_tool_is_a_tier_on_either_side(evaluate, corpus, tmp_path):
    rows = ["E1;E2;Label;Score", "d0.s0.e1;d0.s0.e0;1;7,5", "", "d0.s1.e0;d0.s1.e1;1;-2"]
    (path := tmp_path / "tool.csv").write_text("\n".join(rows), encoding="utf-8-sig")
    for system, by_outside in (("rules+outside", 1), ("outside+rules", 2)):
        figures = evaluate(corpus, "--system", system, "--outside", path)
        assert figures["instance@1"]["tp"] == 9
        assert figures["found_by"]["outside"]["instance"]["tp"] == by_outside


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tb\n", "no header line"),
        ("e1\te2\tlabel\nd0.s0.e0\td1.s0.e1\t1", "line 2: .* not a pair of the corpus"),
        ("e1\te2\tlabel\nd0.s0.e0\td0.s0.e1\tmaybe", "must be 0 or 1"),
        ("e1\te2\tlabel\tscore\nd0.s0.e0\td0.s0.e1\t1\thigh", "not a number"),
    ],
)
def test_predictions_that_do_not_fit(evaluate, corpus, tmp_path, content, message):
    (path := tmp_path / "tool.tsv").write_text(content)
    with pytest.raises(UserError, match=message):
        evaluate(corpus, "--system", "outside", "--outside", path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</corpus>", "", "not well-formed"),
        ("document", "article", "unified PPI format"),
        ('charOffset="0-', 'charOffset="900-', "does not lie in its sentence"),
        (' charOffset="0-5"', "", "no charOffset attribute"),
        ('e2="d0.s0.e1"', 'e2="elsewhere"', "elsewhere is not an entity"),
    ],
)
def test_a_malformed_corpus(corpus, old, new, message):
    corpus.write_text(corpus.read_text().replace(old, new))
    with pytest.raises(UserError, match=message):
        read_corpora([corpus])


def test_inclusive_offsets_give_the_same_mentions(corpus):
    before = [one.pair.passage.mentions for one in read_corpora([corpus])]
    corpus.write_text(re.sub(r'-(\d+)"', lambda end: f'-{int(end[1]) - 1}"', corpus.read_text()))
    assert [one.pair.passage.mentions for one in read_corpora([corpus])] == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--system magic", "no tier or system 'magic'"),
        ("--system svm", "No svm model is shipped"),
        ("--system svm --folds 99", "--folds must be from 2"),
        ("--system outside", "go together"),
        ("--system fcg --folds 2", "needs text to count"),
        ("--system fcg --unlabelled {corpus}", "is for training"),
        ("--system lexical --folds 2 --unlabelled {corpus}", "Only fcg"),
        ("--system svm --train {corpus}", "Test documents are left out"),
        ("--system rules --predictions {corpus}", "not overwritten"),
    ],
)
def test_requests_that_cannot_be_met(evaluate, corpus, options, message):
    with pytest.raises(UserError, match=message):
        evaluate(corpus, *(part.format(corpus=corpus) for part in options.split()))


@pytest.mark.parametrize("name", ["paths", "lexical", "fcg"])
def test_a_shipped_model_refuses_its_own_training_data(evaluate, shared, name):
    with pytest.raises(UserError, match="was trained on"):
        evaluate(shared / "data/ppi/AIMed-test.xml", "--system", f"rules+{name}")


def test_one_command_gives_the_papers_tables_and_figure(corpus, tmp_path):
    call_command("reproduce", "lee-2013", corpus, "--folds", "2", "--out", tmp_path)
    tables = (tmp_path / "lee-2013.md").read_text()
    assert re.findall(r"## Table (\d)", tables) == list("23456")
    assert re.search(
        r"\| 1 +\| rules +\| relation \| 8 \[132\] +\| 0 \[7\] +\| 1.000 \[0.950\]", tables
    )
    assert (tmp_path / "lee-2013-figure-2.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("system", ["fcg", "fcd-paper", "rules+fcg"])
def test_fcg_learns_from_unlabelled_files(evaluate, tmp_path, unlabelled, system):
    corpus = write_corpus(tmp_path / "corpus.xml", documents=30)
    figures = evaluate(corpus, "--system", system, "--folds", "2", "--unlabelled", unlabelled)
    assert figures["instance@1"]["f1"] == 1


def test_one_command_gives_the_tables_and_figures_of_li_et_al(corpus, tmp_path, unlabelled):
    options = "--folds", "2", "--out", tmp_path, "--unlabelled", unlabelled
    call_command("reproduce", "li-2010", corpus, *options)
    page = (tmp_path / "li-2010.md").read_text()
    assert re.findall(r"## (?:Table|Figure) (\d)", page) == list("2342345")
    assert re.search(r"`fcg-paper` .* 1.000 \[0.635\] \| 1.000 \[0.872\]", page)
    for number in "2345":
        assert (tmp_path / f"li-2010-figure-{number}.png").read_bytes().startswith(b"\x89PNG")


def test_wilsons_interval():
    assert Counts(81, 182).precision_interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (Counts().precision, Counts(1, 0).recall) == (None, None)
