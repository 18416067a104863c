"""Search by meaning, for books that have no digest: the extra `semantic`.

A multilingual reranker reads the question beside each of the best passages. It only reorders
them: rulings, and "the rules don't say", never depend on it.
"""

from referee.search.meaning.model import MODEL, install, reranker

__all__ = ["MODEL", "install", "reranker"]
