import pytest


@pytest.mark.parametrize(
    ("section", "text", "claims"),
    [
        ("results", "MDM2 binds p53 [12].", "cited"),
        ("results", "MDM2 binds p53²,³.", "cited"),
        ("results", "MDM2 binds p53 (Smith and Jones, 2001).", "cited"),
        ("results", "We have previously shown that MDM2 binds p53.", "cited"),
        ("results", "It has been reported that MDM2 binds p53.", "cited"),
        ("results", "MDM2 binds p53.", "asserted"),
        ("results", "MDM2 bound p53 (Fig. 2A), as others have seen [12].", "asserted"),
        ("results", "Consistent with previous work [12], MDM2 bound p53.", "asserted"),
        ("results", "MDM2 binds p53 [3], and we found that YAP1 binds TEAD4.", "cited asserted"),
        ("results", "MDM2 does not bind p53 [12].", "negated"),
        ("results", "MDM2 may bind p53 [12].", "hedged"),
        ("introduction", "MDM2 binds p53. Here we show that YAP1 binds TEAD4.", "cited asserted"),
        ("introduction", "Here we studied this. YAP1 binds TEAD4.", "asserted"),
        ("methods", "MDM2 was bound to p53 as described previously [12].", "asserted"),
        ("abstract", "It has been reported that MDM2 binds p53.", "asserted"),
    ],
)
def test_what_an_article_cites_is_told_from_what_it_shows(read, section, text, claims):
    result = read(**{"results": "See below.", section: text})
    assert [one.finding.claim for one in result.evidence] == claims.split()
    assert {one.section for one in result.evidence} == {section}


def test_a_cited_pair_is_kept_but_is_none_of_the_papers_relations(read):
    result = read(results="MDM2 binds p53 in two-hybrid assays [12].")
    [evidence] = result.evidence
    assert (evidence.experiments, evidence.in_paper, result.relations()) == ((), 0, [])


def test_citation_marks_are_no_part_of_a_name(read):
    result = read(results="MDM2⁴ binds p53²,³ (Akt and Ras, 2001; 15, 164-171).")
    assert [one.name for one in result.mentions] == ["MDM2", "p53"]
