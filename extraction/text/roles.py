"""The pattern of rule 7: "erythropoietin receptor (EPOR)"."""

import re

ROLE = "receptor|ligand|substrate"
ROLE_BEFORE_BRACKET = re.compile(rf"[ -](?:{ROLE})(?= \()", re.IGNORECASE)
