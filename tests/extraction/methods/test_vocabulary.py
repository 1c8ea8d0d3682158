import lzma
import random

import pytest

from extraction.methods import (
    EFFECTS,
    descendants,
    host,
    method,
    parse_feature,
    search_hosts,
    search_methods,
)
from extraction.methods.ontology import TABLE, entries
from extraction.training.methods import compile_methods


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "MI:0019"),
        ("co-IP", "MI:0019"),
        ("coip", "MI:0019"),
        ("Y2H", "MI:0018"),
        ("yeast two", "MI:0018"),
        ("spr", "MI:0107"),
        ("pulld", "MI:0096"),
        ("kinase", "MI:0424"),
        ("tag co", "MI:0007"),
        ("mi:0114", "MI:0114"),
        ("0065", "MI:0065"),
        ("zymo", "MI:0512"),
    ],
)
def test_methods_are_found_as_curators_type_them(typed, first):
    assert search_methods(typed)[0].id == first


def test_what_is_no_method_is_not_found():
    assert search_methods("qqq") == []
    assert method("MI:0110") is None
    assert descendants("MI:9999") == set()


@pytest.mark.parametrize(
    ("id", "type", "code", "has_bait"),
    [
        ("MI:0007", "physical association", "Affinity Capture-Western", True),
        ("MI:0397", "physical association", "Two-hybrid", True),
        ("MI:0423", "phosphorylation reaction", "Biochemical Activity", False),
        ("MI:0114", "direct interaction", "Co-crystal Structure", False),
        ("MI:0663", "colocalization", "Co-localization", False),
    ],
)
def test_a_method_is_recorded_like_its_nearest_ancestor(id, type, code, has_bait):
    one = method(id)
    assert (one.interaction_type.name, one.biogrid_code, one.has_bait) == (type, code, has_bait)


def test_descendants_hold_the_method_and_narrower_ones():
    assert {"MI:0019", "MI:0007", "MI:0225"} <= descendants("MI:0019")
    assert "MI:0096" not in descendants("MI:0019")


def test_hosts_are_found_however_they_are_spaced():
    assert host("hek-293t cells").name == "HEK293T"
    assert [host(name).taxon for name in ("In vitro", "cell-free", "e.coli")] == [-1, -1, 562]
    assert host("") is host("my own line") is None
    assert [one.name for one in search_hosts("293")] == ["HEK293", "HEK293T"]


@pytest.mark.parametrize(
    ("text", "effect", "type", "range"),
    [
        ("Ser127", "", "MI:0117", "127-127"),
        ("serine 127", "is needed", "MI:0429", "127-127"),
        ("pSer-127", "is needed", "MOD:00046", "127-127"),
        ("phospho-Tyr15", "", "MOD:00048", "15-15"),
        ("P53A", "", "MI:0118", "53-53"),
        ("S94A", "abolishes", "MI:0573", "94-94"),
        ("p.Ser94Ala", "has no effect", "MI:2226", "94-94"),
        ("S94A/T96E", "weakens", "MI:0119", "94-94,96-96"),
        ("residues 17–125", "is enough", "MI:0442", "17-125"),
        ("aa 17 to 125", "", "MI:0117", "17-125"),
        ("Δ17-125", "abolishes", "MI:0429", "17-125"),
        ("ΔF508", "strengthens", "MI:0382", "508-508"),
    ],
)
def test_features_get_a_type_and_a_range(text, effect, type, range):
    feature = parse_feature(text, effect)
    assert (feature.type.id, feature.range, feature.text) == (type, range, text)


@pytest.mark.parametrize("text", ["", "WW domain", "125-17", "S0A", "S94A and the rest", "SH3"])
def test_a_feature_without_positions_is_not_parsed(text):
    assert parse_feature(text) is None


def test_any_typing_gives_an_ascending_range_or_nothing():
    chance = random.Random(1)
    pieces = ["S", "A", "Ser", "p", "9", "12", "-", "–", "/", " ", "Δ", "(", ")", "aa", "٣", "|"]
    texts = ("".join(chance.choices(pieces, k=chance.randint(1, 6))) for _ in range(3000))
    features = [one for text in texts if (one := parse_feature(text, chance.choice(EFFECTS)))]
    ranges = [part.split("-") for one in features for part in one.range.split(",")]
    assert len(ranges) > 50
    assert all(0 < int(first) <= int(last) for first, last in ranges)


def test_the_table_and_the_types_agree_with_the_ontology(shared, tmp_path):
    compile_methods(shared / "data", tmp_path)
    assert (tmp_path / TABLE.name).read_text() == TABLE.read_text()
    ontology = lzma.decompress((shared / "data/methods/psi-mi.obo.xz").read_bytes()).decode()
    types = {method(id).interaction_type for id in entries()}
    types |= {parse_feature(text, one).type for text in ("S9A", "1-9") for one in ("", *EFFECTS)}
    assert [one for one in types if f"id: {one.id}\nname: {one.name}\n" not in ontology] == []
