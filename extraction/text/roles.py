"""Words that name one protein by its role for another."""

import re

# Rule 7: "erythropoietin receptor (EPOR)".
ROLE = "receptor|ligand|substrate"
ROLE_BEFORE_BRACKET = re.compile(rf"[ -](?:{ROLE})(?= \()", re.IGNORECASE)
# The ubiquitin ligases that are named by their adaptor, as in "SCF(FBXW7)".
LIGASE = r"SCF|CRL[0-9][AB]?|C[Uu][Ll][0-9][AB]?|APC(?:/C)?|ECS"
