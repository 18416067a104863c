"""Read a small text file that a player names, as in `ship=@ship.txt`."""

from referee.errors import UnreadableFileError
from referee.library.files import expanded
from referee.text.encoding import decode_utf8_first
from referee.text.phrase import Phrase
from referee.text.words import Language

LARGEST_VALUE = 100_000  # bytes, of a file that is given as an input

_NO_FILE = Phrase("no such file. Check its name.", "ce fichier n'existe pas. Vérifiez son nom.")
_TOO_LARGE = Phrase(
    "It is over {most} bytes. Is it the right file?",
    "Il dépasse {most} octets. Est-ce le bon fichier ?",
)
_UNREADABLE = Phrase("{path}: {cause}", "{path} : {cause}")


def read(
    typed: str, largest: int = LARGEST_VALUE, language: Language = "en", pipes: bool = True
) -> str:
    """The file's text. Without `pipes`, only a plain file is accepted, so it never blocks."""
    path = expanded(typed)
    try:
        if not (path.exists() if pipes else path.is_file()):
            raise UnreadableFileError(_NO_FILE[language])
        with path.open("rb") as file:
            data = file.read(largest + 1)
        if len(data) > largest:
            raise UnreadableFileError(_TOO_LARGE.say(language, most=f"{largest:,}"))
        return decode_utf8_first(data)
    except (OSError, UnreadableFileError) as error:
        cause = f"{error.strerror}. Check its name." if isinstance(error, OSError) else str(error)
        message = _UNREADABLE.say(language, path=str(path)[:200], cause=cause)
        raise UnreadableFileError(message) from error
