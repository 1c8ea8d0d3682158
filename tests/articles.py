"""Small articles in each format, written for the tests."""

import textwrap

TITLE = "An adaptor links two receptors to the activation of Ras"
ABSTRACT = "Adaptors pass signals on from receptors. We show that GRB2 binds SOS1."
RESULT = "In these cells, KEAP1 binds NFE2L2."
DOI = "10.1000/ras.1"


def jats(body=None, *, pmid=1, pmc=11, doi=DOI, title=TITLE, abstract=ABSTRACT, about="", back=""):
    body = f"<sec><title>Results</title><p>{RESULT}</p></sec>" if body is None else body
    ids = {"pmid": pmid, "pmc": pmc, "doi": doi}.items()
    return (
        '<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">\n'
        "<front><article-meta>"
        + "".join(
            f'<article-id pub-id-type="{kind}">{id_}</article-id>' for kind, id_ in ids if id_
        )
        + f"<title-group><article-title>{title}</article-title></title-group>\n{about}"
        f"<abstract><p>{abstract}</p></abstract></article-meta></front>\n"
        f"{body and f'<body>{body}</body>'}{back}</article>"
    )


def bioc(*body):
    """Each passage is its type and its text."""
    body = body or [("title_1", "Results"), ("paragraph", RESULT), ("fig_caption", "A blot.")]
    passages = [("front", TITLE), ("abstract", ABSTRACT), *body]
    return {"passages": [{"infons": {"type": kind}, "text": text} for kind, text in passages]}


def line(text, x, y, size=10, font="Times-Roman"):
    """From the top of the page. What stands between "^" and "^" is raised."""
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    runs = (
        f"/{font} {size * 0.6 if n % 2 else size} Tf {size * 0.35 * (n % 2)} Ts ({run}) Tj"
        for n, run in enumerate(escaped.split("^"))
    )
    return f"BT {x} {792 - y} Td {' '.join(runs)} ET"


def lines(text, x, y, width=52, step=12, **style):
    rows = text.split("\n") if "\n" in text else textwrap.wrap(text, width)
    return [line(row, x, y + step * n, **style) for n, row in enumerate(rows)]


def heading(text, x, y):
    return line(text, x, y, 12, "Helvetica-Bold")


def front(title=TITLE, abstract=ABSTRACT):
    return [line(title, 50, 100, 18), heading("Abstract", 50, 130), *lines(abstract, 50, 146, 110)]


def pdf(*pages, trailer="", page_keys=""):
    """Each page is a list of drawing commands."""
    fonts = "".join(
        f"/{name}<</Type/Font/Subtype/Type1/BaseFont/{name}>>"
        for name in ("Times-Roman", "Helvetica-Bold", "Symbol")
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for stream in map("\n".join, pages):
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<<{fonts}>>>>"
            f"{page_keys}/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    content, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, one in enumerate(objects, 1):
        table += f"{len(content):010} 00000 n \n"
        content += f"{number} 0 obj\n{one}\nendobj\n"
    end = f"trailer<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(content)}\n"
    return (content + table + end + "%%EOF\n").encode("latin-1")


def short_pdf(result=RESULT, doi="", **heads):
    page = [*front(**heads), heading("Results", 50, 200), *lines(result, 50, 216)]
    return pdf([*page, *[line(f"doi:{doi}", 50, 760, 7)] * bool(doi)])
