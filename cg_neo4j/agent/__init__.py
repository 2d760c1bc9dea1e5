"""The agent of the 2018 paper, and the default learner."""
