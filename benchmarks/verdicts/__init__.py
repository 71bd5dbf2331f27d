"""Measure how often verdicts are wrong, on simulated and on real errors."""
