"""The tier `paths`: a model of the dependency path, after Lee et al. 2013."""
