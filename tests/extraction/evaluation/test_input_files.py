import pytest

from extraction.corpora.unified_xml import read_corpora
from extraction.errors import UserError
from extraction.evaluation.predictions import OutsideTier

CORPUS = """<corpus><document id="d"><sentence id="s" text="A binds B, not C.">
<entity id="a" charOffset="0-1" text="A"/><entity id="b" charOffset="8-9" text="B"/>
<entity id="c" charOffset="15-16" text="C"/><pair e1="a" e2="b" interaction="{}"/>
</sentence></document></corpus>"""


@pytest.fixture
def corpus(tmp_path):
    def read(label):
        (path := tmp_path / "corpus.xml").write_text(CORPUS.format(label))
        return read_corpora([path])

    return read


@pytest.fixture
def predicted(corpus, tmp_path):
    def judge(content):
        (path := tmp_path / "tool.csv").write_text(content)
        instances = corpus("True")
        judgements = OutsideTier(path, instances).judge([one.pair for one in instances])
        return [(one.is_positive, one.score) for one in judgements]

    return judge


@pytest.mark.parametrize(
    ("label", "interacts"), [("True", True), ("1", True), ("yes", True), ("FALSE", False)]
)
def test_the_label_of_a_pair(corpus, label, interacts):
    assert [one.is_interaction for one in corpus(label)] == [interacts, False, False]


def test_an_unknown_label_is_not_taken_for_a_negative(corpus):
    with pytest.raises(UserError, match="line 3: interaction must be True or False, not 'binds'"):
        corpus("binds")


@pytest.mark.parametrize(
    "content",
    [
        "Run 1\n\nE1;E2;Label;Score\na;b;1,0;0,9\n;;;\na;c;0;0,1\n",
        "e1,e2,label,score\na,b,True,9\ne1,e2,label,score\na,c,False,-1\n",
        'e1\te2\tlabel\ttext\na\tb\t1\t"A" binds\na\tc\t0\tC\n',
    ],
)
def test_predictions_as_tools_write_them(predicted, content):
    assert predicted(content) == [(True, 1), (False, 0.5), (False, 0)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("e1,e2,label,score\na,b,1,0,93", "line 2 has more cells"),
        ("e1,e2,label,Label\na,b,1,0", "Two columns are headed 'label'"),
        (
            'e1,e2,label,text\na,b,1,"A binds\na,c,1,C',
            "stray quotation mark, in the row from line 2",
        ),
    ],
)
def test_ambiguous_predictions_are_refused(predicted, content, message):
    with pytest.raises(UserError, match=f"tool.csv: .*{message}"):
        predicted(content)
