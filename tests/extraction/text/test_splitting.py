import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.text.sentences import split_paragraphs, split_sentences
from extraction.text.spans import Span
from extraction.text.spelling import plain_spelling
from extraction.text.tokens import split_tokens, split_words

TEXTS = st.text() | st.text("aAbE.?!() -/'’\n\tβ2e,g\u0301\u00a0", max_size=60)


@pytest.mark.parametrize(
    "marked",
    [
        "It was made in E. coli and purified.|It was active.",
        "See Fig. 2 for details.|Nothing else changed.",
        "Some kinases, e.g. ATM, are large.",
        "As Lee et al. showed, it binds.|It is small.",
        "It activates protein kinase C.|The effect is rapid.",
        "It was stable.|p53 was not.|β-catenin rose.|mRNA fell.|c-Myc stayed.",
        "Cells got CsA.|They died.",
        "The ratio was 0.5 vs. 1.2 in controls.",
        "It was injected i.p. twice.|Mice lived.",
        "Does it bind?|Yes (twice).|It does.",
        "It binds p53.²,³|It binds MDM2.[4]|It is small. [5], [6]|It is old.7,8|Yes.(9)|No.",
        "It binds (Smith et al., 2001. J. Biol. Chem. 15, 164-171).|It is small.",
        "There are two steps.|(1) It binds.|(2) It leaves.",
    ],
)
def test_sentences(marked):
    text = marked.replace("|", " ")
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert [span.of(text) for span in split_sentences(text, Span(0, len(text)))] == expected


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("p53²,³ and MDM2⁴.", "p53 and MDM2 ."),
        ("It binds (Smith et al., 2001; van Dam and Li 1999a).", "It binds ( ; )."),
        ("It binds (p53; Müller, 2001).", "It binds (p53; )."),
        *(
            (same, same)
            for same in ("Ca²⁺ and ³²P at Ser¹²⁷", "(residues 1990-2010)", "(Ser 1981)")
        ),
    ],
)
def test_citations_are_blanked_out(text, left):
    plain, _ = split_paragraphs([text])
    assert (len(plain), plain.split()) == (len(text), left.split())


def test_a_lost_space_still_ends_a_sentence():
    text = "It binds TBP.Mutational analysis followed."
    assert split_sentences(text, Span(0, len(text))) == [Span(0, 13), Span(13, len(text))]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("E. coli in Fig. 2", "E. coli in Fig. 2"),
        ("IL-2R and p53/MDM2", "IL - 2R and p53 / MDM2"),
        ("TNFα, NF-κB", "TNFα , NF - κB"),
        ("co-immunoprecipitated anti-p53", "co-immunoprecipitated anti - p53"),
        ("cannot bind, doesn't bind", "can not bind , does n't bind"),
        ("p53's 0.5 (1,000)", "p53 's 0.5 ( 1,000 )"),
    ],
)
def test_tokens(text, tokens):
    assert split_words(text) == tokens.split()


def test_spelling_variants_fall_together():
    assert plain_spelling("NF‐κB, TGF–ß, µ") == "NF-kappaB, TGF-beta, mu"


@given(TEXTS)
def test_sentences_and_tokens_cover_the_text_in_order(text):
    sentences = split_sentences(text, Span(0, len(text)))
    tokens = [token for sentence in sentences for token in split_tokens(text, sentence)]
    edges = [edge for token in tokens for edge in token]
    assert edges == sorted(edges)
    assert all(token.start < token.end for token in tokens)
    assert "".join(token.of(text) for token in tokens) == "".join(text.split())
