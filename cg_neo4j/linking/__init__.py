"""From phrases to the resources, classes and properties of a knowledge base."""
