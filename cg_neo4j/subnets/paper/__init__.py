"""formNet, the method of Deb Roy and Zeng (2012), and its three baselines."""
