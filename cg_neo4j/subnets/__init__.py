"""Learners that turn queries into subnets: the 2012 paper's, its baselines, and the default."""
