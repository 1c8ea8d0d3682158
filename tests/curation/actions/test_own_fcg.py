import json

import pytest
from django.core.management import call_command

from curation.actions import own_fcg
from curation.actions.tier_choice import choose_tiers
from curation.models.relations import Evidence
from curation.models.tier_choice import OwnModel, TierChoice
from extraction.corpora.unified_xml import read_corpora
from extraction.errors import UserError
from extraction.tiers import model_archives
from extraction.tiers.fcg import couplings, model_files
from extraction.tiers.fcg.described import Described
from extraction.tiers.registry import OwnModels, shipped_tiers, shipped_word_model

FAR = "MDM2 interacts through its small acidic central domain with TP53"


@pytest.fixture(autouse=True)
def quick_packing(monkeypatch):
    monkeypatch.setattr(
        model_files, "packed", lambda *a: model_archives.packed(*a[:2], model_archives.LOOSE)
    )


@pytest.fixture
def abstracts(imported, monkeypatch):
    monkeypatch.setattr(own_fcg, "_ABSTRACTS_PER_BATCH", 1)
    imported("GRB2 binds SOS1.", "BCL2 binds BAX and BAK1.", "JAK2 phosphorylates STAT3.")


@pytest.mark.parametrize("tier", ["lexical", "fcg"])
def test_a_word_tier_says_which_words_weighed_and_drops_denials(extract, tier):
    result = extract(f"{FAR}.", ("rules", tier))
    (finding,) = (evidence.finding for evidence in result.evidence)
    words = {span.of(result.record.text): weight for span, weight in finding.weights}
    assert finding.tier == tier
    assert words["interacts"] > 0
    assert list(words.values()) == sorted(words.values(), key=abs, reverse=True)
    assert not extract(f"We asked whether {FAR}.", ("rules", tier)).evidence


def test_an_administrator_switches_fcg_on(imported, admin_client, work):
    imported(f"{FAR}.")
    assert not Evidence.objects.filter(tier="fcg").exists()
    admin_client.post("/tiers/", {"tiers": "fcg"})
    work()
    assert Evidence.objects.get().tier == "fcg"


def test_the_abstracts_join_the_bundled_counts(abstracts, admin_client, user, parser, monkeypatch):
    monkeypatch.setattr(couplings, "FEWEST_EXAMPLES", 5)
    choose_tiers(user, ["fcg"])
    call_command("count")
    own, bundled = own_fcg.own_fcg(), shipped_word_model("fcg")
    assert own.fcd.couplings.examples == bundled.fcd.couplings.examples + 5
    assert (own.fcd.couplings.together - bundled.fcd.couplings.together).sum() > 0
    assert shipped_tiers(["fcg"], parser, OwnModels(own))["fcg"].model is own
    assert "and 5 pairs of proteins" in admin_client.get("/tiers/").text

    admin_client.post("/tiers/bundled-fcg/")
    assert own_fcg.own_fcg() is None
    assert [one.tiers for one in TierChoice.objects.all()] == [["rules", "fcg"]] * 3


def test_too_little_text_leaves_the_model(abstracts, admin_client, tmp_path):
    current = OwnModel.objects.create(content=b"")
    with pytest.raises(UserError, match="too little text: 5 pairs"):
        call_command("count")
    (path := tmp_path / "a.jsonl").write_text(json.dumps({"abstract": f"{FAR}."}))
    with pytest.raises(UserError, match="too little text: 1 pair"):
        call_command("count", "--unlabelled", path)
    assert OwnModel.objects.get() == current
    assert own_fcg.own_fcg() is None  # it cannot be read, so the bundled one serves


def test_counting_needs_abstracts(db):
    with pytest.raises(UserError, match="no abstracts to count"):
        call_command("count")


def test_refitting_needs_both_classes(db, tmp_path):
    def corpus(interaction):
        documents = "".join(
            f'<document id="d{d}"><sentence text="AAA greets BBB, not CCC">'
            + "".join(
                f'<entity id="{d}.{n}" charOffset="{at}-{at + 3}" text="P{n}"/>'
                for n, at in enumerate((0, 11, 20))
            )
            + interaction.format(d=d)
            + "</sentence></document>"
            for d in range(12)
        )
        (path := tmp_path / "own.xml").write_text(f"<corpus>{documents}</corpus>")
        return path

    path = corpus('<interaction e1="{d}.0" e2="{d}.1"/>')
    call_command("refit", path)
    pairs = [instance.pair for instance in read_corpora([path])[:3]]
    assert (own_fcg.own_fcg().scores(Described(pairs)) > 0.5).tolist() == [True, False, False]
    with pytest.raises(UserError, match="0 interacting"):
        call_command("refit", corpus(""))
    assert OwnModel.objects.get().trained_on == "own.xml"
