import json

import pytest
from django.core.management import call_command

from curation.management.commands import extract
from extraction.errors import UserError
from extraction.pipeline import Pipeline


def test_a_line_has_the_documented_fields(tmp_path, capsys):
    (path := tmp_path / "in.jsonl").write_text(
        '{"title": "A test.", "abstract": "GRB2 binds SOS1."}'
    )
    call_command("extract", path, "--tiers", "rules")
    line = json.loads(capsys.readouterr().out)
    mention = {"start": 8, "end": 12, "symbol": "GRB2", "ncbi_gene": "2885", "uniprot": "P62993"}
    evidence = {"a": 0, "b": 1, "sentence": [8, 24], "tier": "rules", "rule": "R1"}
    assert line["pmid"] is None
    assert mention.items() <= line["mentions"][0].items()
    assert {**evidence, "claim": "asserted"}.items() <= line["evidence"][0].items()
    assert 0.8 < line["evidence"][0]["score"] < 1


def test_every_record_gets_a_line_and_a_bad_one_fails_the_command(tmp_path, capsys):
    (path := tmp_path / "in.jsonl").write_text(
        '{"title": "No abstract."}\n{oops\n{"title": "Last."}'
    )
    with pytest.raises(UserError, match=r"Line 2 is not valid JSON\. \(1 more"):
        call_command("extract", path, tmp_path / "missing.xml")
    lines = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [(line["title"], "error" in line) for line in lines] == [
        ("No abstract.", False),
        ("", True),
        ("Last.", False),
    ]


def test_an_unknown_tier_is_named(tmp_path):
    with pytest.raises(UserError, match="no tier or system 'magic'"):
        call_command("extract", tmp_path, "--tiers", "rules,magic")


def test_a_list_of_pmids_gets_its_lines_and_is_not_fetched(tmp_path, capsys):
    (path := tmp_path / "ids.txt").write_text("1, 2, 1\nNCT3\n")
    call_command("extract", path)
    output = capsys.readouterr()
    assert [json.loads(line)["pmid"] for line in output.out.splitlines()] == ["1", "2"]
    assert "'NCT3' is not a PubMed ID" in output.err
    assert "which `import` would fetch: 2" in output.err


@pytest.mark.parametrize(("options", "count"), [([], 0), (["--annotations"], 1)])
def test_annotations_reach_the_pipeline_only_when_asked_for(tmp_path, monkeypatch, options, count):
    (path := tmp_path / "in.txt").write_text("1|t|GRB2 binds SOS1.\n1\t0\t4\tGRB2\tGene\t2885\n")
    real, given = Pipeline.extract, []

    def watched(self, records, tiers, *_):
        given.extend(records)
        return real(self, records, tiers)

    monkeypatch.setattr(Pipeline, "extract", watched)
    call_command("extract", path, *options)
    assert [len(record.annotations) for record in given] == [count]


def test_processes_share_a_large_file_and_keep_its_order(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(extract, "_RECORDS_PER_BATCH", 1)
    monkeypatch.setattr(extract, "DEFAULT_JOBS", 2)
    monkeypatch.setattr(Pipeline, "extract", None)  # nothing is left to this process
    citations = (
        f"<MedlineCitation><PMID>{pmid}</PMID><Article>"
        "<ArticleTitle>GRB2 binds SOS1.</ArticleTitle></Article></MedlineCitation>"
        for pmid in range(1, 7)
    )
    (path := tmp_path / "cut.xml").write_text(f"<MedlineCitationSet>{''.join(citations)}<Medl")
    with pytest.raises(UserError, match="cut off"):
        call_command("extract", path)
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(line["pmid"], len(line["evidence"])) for line in lines] == [(n, 1) for n in "123456"]


def test_a_wrong_parser_is_not_blamed_on_the_file(tmp_path, settings):
    settings.PPI_PARSER = str(tmp_path)
    (path := tmp_path / "in.txt").write_text("GRB2 binds SOS1.")
    with pytest.raises(UserError, match=r"^The parser must be"):
        call_command("extract", path)
