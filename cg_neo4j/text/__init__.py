"""Sentences, words, tags and vectors."""
