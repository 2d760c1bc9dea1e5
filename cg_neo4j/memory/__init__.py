"""The public API, which joins the learners, the formats and the store."""
