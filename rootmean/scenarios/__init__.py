"""Synthetic data: a target, models with known flaws, and a seed."""
