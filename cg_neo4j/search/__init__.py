"""Finding things in the stored graphs: patterns and questions."""
