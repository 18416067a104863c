"""The commands' names, read from `commands.toml`, and the one that a typo was meant to be."""

from pathlib import Path
from typing import NoReturn

from msgspec import Struct
from rapidfuzz.distance import OSA

from referee.conversation.context import Context
from referee.conversation.reply import Refused, Reply
from referee.rules.digest import read_toml
from referee.text.phrase import Phrase
from referee.text.spelling import DID_YOU_MEAN
from referee.text.words import LANGUAGES, Language, fold

_NO_COMMAND = Phrase("There is no command “{typed}”.", "Il n'y a pas de commande « {typed} ».")
_SEE_HELP = Phrase(" “help” lists them.", " « aide » en donne la liste.")


class Command(Struct, frozen=True):
    names: Phrase
    does: Phrase
    takes: Phrase | None = None
    logged: bool = True

    def spellings(self, language: Language) -> list[str]:
        return self.names[language].split(", ")

    def usage(self, language: Language) -> str:
        return f"{self.spellings(language)[0]} {self.takes[language] if self.takes else ''}".strip()


COMMANDS = read_toml(Path(__file__).with_name("commands.toml"), dict[str, Command])
SPELLINGS = {
    tuple(fold(name).split()): (id, name)
    for id, command in COMMANDS.items()
    for language in LANGUAGES
    for name in command.spellings(language)
}


def nearest(typed: str) -> str | None:
    """The command that a word is a typo for, if any."""
    typos, name = min(
        (OSA.distance(fold(typed), " ".join(key)), name) for key, (_, name) in SPELLINGS.items()
    )
    return name if len(typed) > 2 and 0 < typos <= (1 if len(typed) < 7 else 2) else None


def refuse_unknown(ctx: Context, typed: str) -> NoReturn:
    name = nearest(typed)
    hint = ctx.say(DID_YOU_MEAN, name=name) if name else ctx.say(_SEE_HELP)
    raise Refused(Reply(message=ctx.say(_NO_COMMAND, typed=typed[:40]) + hint))
