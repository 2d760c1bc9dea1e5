"""The stored documents and terms, put together as a person looks through them."""
