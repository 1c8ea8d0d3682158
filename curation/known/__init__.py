"""Reads BioGRID and MITAB files of known interactions into pairs of proteins."""
