"""Fitting that both the recipes and cross-validation need."""
