"""Scores learners on examples that they have not seen: splits, experiments and reports."""
