"""The first tier: the eight rules of Lee et al. 2013."""
