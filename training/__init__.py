"""Makes the model that reads plain language. Run `make train`; none of this ships."""
