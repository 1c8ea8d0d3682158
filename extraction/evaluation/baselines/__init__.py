"""The classifiers that Lee et al. compare with. They are scored, but not shipped."""
