import json
import lzma
from collections import Counter
from itertools import islice

from django.template.loader import render_to_string

from curation.models.relations import Evidence
from curation.presentation.diagram import diagram_of

ABSTRACTS = 200
# Puts the graphs into a card, where each has the room that it would have in its own.
MEASURE = """graphs => {
  document.querySelector(".graph").outerHTML = graphs.join("");
  document.querySelector(".reading").style.scrollbarGutter = "stable";
  return [...document.querySelectorAll(".card")[0].querySelectorAll(".scroller")].map(scroller => {
    const room = scroller.getBoundingClientRect(), svg = scroller.querySelector("svg");
    const parts = [...svg.querySelectorAll(".matched, .word:is(.a, .b, .trigger)")];
    const boxes = parts.map(part => part.getBoundingClientRect());
    if (boxes.some(box => box.left < room.left - 1 || box.right > room.right + 1)) return "cut";
    const ends = scroller.closest("[data-self]") ? [".a"] : [".a", ".b"];
    if (!ends.every(end => svg.querySelector(end))) return "lacks a protein";
    return svg.clientWidth < 0.8 * svg.getAttribute("width") ? "tiny" : "whole";
  });
}"""


def test_real_matches_are_wholly_visible_at_1280_pixels(shared, imported, user, page_of):
    with lzma.open(shared / "data/unlabelled/abstracts-00.jsonl.xz") as lines:
        records = map(json.loads, islice(lines, 0, ABSTRACTS * 20, 20))
        imported(*(record["abstract"] for record in records))
    found = [one for one in Evidence.objects.select_related("abstract") if one.graph["matched"]]
    graphs = [
        render_to_string(
            "review/graph.html", {"evidence": one, "diagram": diagram_of(one)}
        ).replace("<figure", "<figure" + " data-self" * (one.a_start == one.b_start))
        for one in found
    ]
    page = page_of(user)
    page.set_viewport_size({"width": 1280, "height": 720})
    by_rule = (one.tier == "rules" for one in found)
    seen = Counter(zip(by_rule, page.evaluate(MEASURE, graphs), strict=True))
    assert seen.keys() == {(True, "whole"), (False, "whole")}, seen
    assert min(seen.values()) >= 100, seen
