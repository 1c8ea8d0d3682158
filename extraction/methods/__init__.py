"""The vocabulary in which databases record an experiment. It needs only the standard library."""

from extraction.methods.catalogue import Method, method, search_methods
from extraction.methods.features import EFFECTS, Feature, parse_feature
from extraction.methods.hosts import HOSTS, Host, host, search_hosts
from extraction.methods.ontology import Term, ancestors, descendants

__all__ = [
    "EFFECTS",
    "HOSTS",
    "Feature",
    "Host",
    "Method",
    "Term",
    "ancestors",
    "descendants",
    "host",
    "method",
    "parse_feature",
    "search_hosts",
    "search_methods",
]
