"""The user's library on disk: ingested files, the user's changes, and the search indexes."""
