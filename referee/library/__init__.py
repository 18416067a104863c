"""What the user has ingested: corpus files, and the index that caches them."""
