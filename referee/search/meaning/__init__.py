"""Search by meaning (the extra `semantic`): a model reads the question beside the best passages.

`conversion` makes the published model small and quick, `installing` puts that in a folder, and
`reranker` has `model` run it, with our own fit on top. Rulings never depend on it.
"""
