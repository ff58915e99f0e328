"""Deciding what a draft's words mean, and accounting for each decision."""
