import json

import pytest
from django.core.management import call_command

from extraction.errors import UserError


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
