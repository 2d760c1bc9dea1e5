"""The knowledge base: what dumps and users' own nodes bring to it, and what it is asked."""
