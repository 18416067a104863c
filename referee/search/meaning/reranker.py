"""Score passages with the installed model. If it cannot be used, warn and do without."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from referee.search.meaning.needs import cause, has_extra, is_published
from referee.text.phrase import Phrase
from referee.text.words import Language

if TYPE_CHECKING:
    from referee.search.meaning.model import Model

_NO_EXTRA = Phrase(
    "Search by meaning was not used: it needs the extra `semantic`. Install the referee with it, "
    "or delete {folder}",
    "La recherche par le sens n'a pas servi : il lui faut l'extra `semantic`. Installez l'arbitre "
    "avec, ou supprimez {folder}",
)
_DAMAGED = Phrase(
    "Search by meaning was not used: the model in {folder} cannot be read ({cause}). "
    "`referee semantic` installs it again.",
    "La recherche par le sens n'a pas servi : le modèle de {folder} est illisible ({cause}). "
    "`referee semantic` le réinstalle.",
)
_UNCONVERTED = Phrase(
    "Search by meaning is slow to start. `referee semantic` converts its model, offline.",
    "La recherche par le sens démarre lentement. `referee semantic` convertit son modèle, "
    "hors ligne.",
)


class Reranker:
    """Scores texts with the model in a folder, which is loaded at its first use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._warning: Phrase | None = None
        self._cause = ""

    def __call__(self, question: str, texts: list[str]) -> list[float] | None:
        """The log-odds that each answers the question. None if the model cannot be used."""
        if not has_extra():
            self._warning = _NO_EXTRA
            return None
        try:
            model = _loaded(self.folder, self.folder.stat().st_mtime_ns)
            odds = [model.odds(question, text) for text in texts]
        except Exception as error:  # five libraries are at work, each with errors of its own
            self._warning, self._cause = _DAMAGED, cause(error)
            return None
        self._warning = _UNCONVERTED if is_published(self.folder) else None
        return odds

    def warning(self, language: Language) -> str | None:
        """What the player should know of its last use."""
        if not self._warning:
            return None
        return self._warning.say(language, folder=self.folder, cause=self._cause)


@lru_cache(maxsize=1)
def _loaded(folder: Path, changed: int) -> "Model":
    """`changed` only tells a folder that was installed again."""
    from referee.search.meaning import model, stored

    if is_published(folder):
        from referee.search.meaning.conversion import converted

        return model.Model(converted(folder), model.fitted_changes())
    return model.Model(stored.read(folder), model.fitted_changes())
