"""Measuring: the official score, cross-validation, audits and the paper's table."""
