"""The tiers `lexical` and `fcg` of Li et al. 2010."""
