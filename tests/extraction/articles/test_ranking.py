import json
from dataclasses import replace

from extraction.articles.context import in_context
from extraction.articles.ranking import KEPT, TO_REVIEW
from extraction.readers.record import Record

MANY = " ".join(
    f"YAP1 binds RPL{n}." for n in [*range(3, 16), 17, 18, 19, *range(21, 25), *range(26, 39)]
)


def symbols(result):
    names = {one.protein.key: one.protein.symbol for one in result.mentions}
    return [{names[a], names[b]} for (a, b), _ in result.relations()]


def test_a_pair_that_is_shown_comes_before_one_in_passing(read):
    result = read(
        results="MDM2 activates AKT1.\nYAP1 bound TEAD4 in co-IP (Fig. 1A).",
        discussion="We showed that YAP1 binds TEAD4.",
    )
    assert symbols(result) == [{"YAP1", "TEAD4"}, {"MDM2", "AKT1"}]
    assert len({one.in_paper for one in result.evidence[1:]}) == 1


def test_repeats_add_ever_less_and_then_nothing(read):
    once, twice, often, endlessly = (
        read(results="YAP1 bound TEAD4. " * times).relations()[0][1] for times in (1, 2, 10, 40)
    )
    assert once < twice < often == endlessly < 0.99


def test_the_tail_of_a_bodys_pairs_waits_as_likely_or_is_dropped(read):
    result = read(results=MANY, introduction="MDM2 binds p53 [1].")
    sure = [one for one in result.evidence[:-1] if not one.finding.is_likely]
    assert len(result.relations()) == KEPT
    assert len({result.keys(one.a, one.b) for one in sure}) == TO_REVIEW
    assert result.evidence[-1].finding.claim == "cited"


def test_an_abstracts_pairs_and_a_screens_all_stay(read):
    screen = MANY.replace(".", " in two-hybrid assays (Table 1).")
    assert len(read(MANY).relations()) == len(read(results=screen).relations()) > KEPT


def test_a_body_leaves_the_abstracts_evidence_as_it_is(read):
    abstract = "MDM2 binds p53 in pull-down assays."
    [alone], whole = read(abstract).evidence, read(abstract, results=MANY).evidence[0]
    assert whole.as_json() == alone.as_json()


def test_near_misses_are_offered_as_likely(read, pipeline):
    record = read(
        "AKT1 and BAD were studied.",
        results="YAP1 and TEAD4 were studied. So were GST and YAP1. MDM2 and p53 were not.",
        methods="EGFR and GRB2 were bought.",
    ).record
    [(result, rejected)] = pipeline.judged([record], ["default"])
    result = in_context(result, rejected)
    assert symbols(result) == [{"YAP1", "TEAD4"}]
    assert result.evidence[0].finding.is_likely
    assert pipeline.extract([record], ["rules"])[0].evidence == []


def test_a_further_experiment_on_an_established_pair_is_offered(read):
    text = "YAP1 binds TEAD4. " * 3 + "\nFRET was measured in cells with YAP1 and TEAD4."
    last = read(results=text, tiers=["default"]).evidence[-1]
    assert [one.method for one in last.experiments] == ["MI:0055"]


def test_promise_tells_papers_apart_even_where_nothing_was_found(pipeline):
    screen = Record(
        "A novel interacting protein",
        "A yeast two-hybrid screen identified a novel protein that interacts with this domain. "
        "The interaction was confirmed by coimmunoprecipitation, and the mutant fails to bind.",
    )
    trial = Record("Aspirin after surgery", "Patients were treated, and their risk was lower.")
    records = [screen, replace(screen, is_review=True), trial, replace(screen, is_notice=True)]
    results = pipeline.extract(records)
    paper, review, unrelated, notice = (one.promise for one in results)
    assert results[0].evidence == []
    assert paper / 3 > max(review, unrelated) > notice == 0


def test_a_line_indexes_title_abstract_and_body(read):
    result = read("An abstract.", results="YAP1 bound TEAD4 in co-IP (Fig. 1A).")
    line = json.loads(json.dumps(result.as_json()))
    text = f"{line['title']} {line['abstract']} {line['body']}"
    [section], [evidence], [relation] = line["sections"], line["evidence"], line["relations"]
    assert (
        text[section["start"] : section["end"]]
        == text[slice(*evidence["sentence"])]
        == line["body"]
    )
    assert (section["type"], evidence["section"]) == ("results", "results")
    assert (evidence["methods"], evidence["figure"]) == (["MI:0019"], "Fig. 1A")
    assert {relation["a"], relation["b"]} == {one["key"] for one in line["mentions"]}
