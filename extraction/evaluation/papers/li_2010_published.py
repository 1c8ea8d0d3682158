"""The figures that Li et al. 2010 published, and the designs that they stand beside."""

from extraction.tiers.fcg.fcd_model import FcdDesign
from extraction.tiers.fcg.word_model import DESIGNS, Design

Published = tuple[float, float, float, float]  # precision, recall, F1 and AUC, in per cent
TABLE_2 = {
    "P2_Left=with": 219.34,
    "P1_Right=with": 194.41,
    "Inner_Area=with": 183.05,
    "Left_Area=prot0": 168.05,
    "-1_From_P2=with": 118.53,
    "0_From_P2=with prot2": 118.53,
    "2_From_P1=with": 106.68,
    "Inner_Area=,": 106.62,
    "2_From_P1=- prot2": 93.10,
    "-1_From_P2=prot1 -": 93.10,
    "2_From_P1=prot1 - prot2": 93.10,
    "0_From_P2=prot1 - prot2": 93.10,
    "P1_Right=prot0": 83.61,
    "Inner_Area=prot0": 83.09,
    "P1_Right=interacts with": 80.94,
    "-1_From_P2=between prot1 and": 79.3,
    "P2_Left=between": 75.91,
    "-3_From_P2=between": 74.4,
    "-2_From_P2=between prot1": 74.4,
    "P1_Left=binds": 68.17,
}
TABLE_3 = [
    (42.2, 65.12, 50.17, 78.22),
    (45.83, 61.65, 50.89, 78.92),
    (54.06, 60.25, 56.39, 83.1),
    (60.61, 63.43, 61.11, 85.97),
    (62.13, 62.4, 61.4, 86.11),
]
KINDS = ("SP", "CP", "DS")


def fcd_alone(*edfs: str, is_linear: bool) -> Design:
    return Design(fcd=FcdDesign(edfs, is_linear=is_linear))


TABLE_4: dict[Design, Published] = {
    DESIGNS["lexical"]: TABLE_3[-1],
    fcd_alone("SP", is_linear=True): (53, 64.48, 57.6, 81.75),
    fcd_alone("SP", is_linear=False): (58.08, 62.67, 59.16, 82.97),
    fcd_alone("CP", is_linear=True): (56.83, 53.55, 54.33, 79.26),
    fcd_alone("CP", is_linear=False): (54.64, 57.71, 54.47, 78.34),
    fcd_alone("DS", is_linear=True): (53.5, 56.4, 53.87, 78.02),
    fcd_alone("DS", is_linear=False): (54.45, 58.71, 55.56, 79.79),
    fcd_alone(*KINDS, is_linear=True): (54.08, 63.66, 58.06, 82.61),
    DESIGNS["fcd-paper"]: (59.7, 61.52, 60.06, 83.78),
    DESIGNS["fcg-paper"]: (60.47, 68.31, 63.54, 87.24),
}
TABLE_4 |= {DESIGNS[name]: TABLE_4[DESIGNS[f"{name}-paper"]] for name in ("fcd", "fcg")}
PAPERS_EXAMPLES = 47_000_000
