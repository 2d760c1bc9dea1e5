"""A user's own entity types and relations, learned from examples on top of the frozen reader.

The penalties and the weights of features were chosen, few and round, by cross-validation on the
teaching files of two fields and on tables about three others. `benchmarks/schemas.py` scores them
on other sentences. A larger weight for a group of features is a weaker penalty on it.
"""

#: Raised whenever the same examples would give another schema.
VERSION = "1"
