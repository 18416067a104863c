"""Show a sitting's replies: the verdict, the facts that it used, and the open question."""

from collections.abc import Iterator

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.table import Table

from referee.answering.answer import Answer
from referee.api.referee import Referee
from referee.cli import terminal
from referee.cli.views.answer import AnswerView, headline, steps
from referee.cli.views.citation import checks, places, quote
from referee.cli.views.figures import figure
from referee.cli.views.parts import Hanging, plain, spaced
from referee.conversation.reply import Reply
from referee.text.phrase import Phrase

_LONGEST_ECHO = 300
_TAKEN = Phrase("From the table: {facts}", "D'après la table : {facts}")
_ROLLED = Phrase("Rolled for you: {dice}", "Lancé pour vous : {dice}")
_RESTS_ON = Phrase("Rules: {places}", "Règles : {places}")
_UNCHANGED = Phrase("Nothing has changed.", "Rien n'a changé.")
_WHY = Phrase(
    "“why”: the steps · “more”: the text", "« pourquoi » : le calcul · « plus » : le texte"
)
_HINT = Phrase(
    "Describe a situation or ask about a rule. “help” lists the commands.",
    "Décrivez une situation ou demandez une règle. « aide » liste les commandes.",
)


class Screen:
    """Prints replies and keeps the prompt. From a pipe it echoes each line, as a transcript."""

    def __init__(self, referee: Referee) -> None:
        self.referee, self.is_interactive = referee, terminal.is_interactive()
        self.prompt = "> "
        self._question: str | None = None
        self._has_ruled = False

    def greet(self, reply: Reply) -> None:
        if self.is_interactive:
            reply.notes.append(_HINT[reply.language])
        self._print(reply)

    def show(self, line: str, reply: Reply) -> None:
        if not self.is_interactive:
            terminal.show(Hanging("", plain(self.prompt + line[:_LONGEST_ECHO]), "    "))
        self._print(reply)

    def _print(self, reply: Reply) -> None:
        parts = ReplyView(self.referee, reply, with_hint=not self._has_ruled).whole()
        self._has_ruled |= reply.status == "ruling" and reply.detail == "usual"
        is_new = reply.prompt and (parts or reply.prompt != self._question)
        if parts:
            terminal.show(Group(*parts))
            print()
        if is_new:
            terminal.show(plain(reply.prompt, "bold yellow"))
        self._question = reply.prompt
        where = " · ".join(filter(None, (reply.game, reply.turn)))
        self.prompt = plain(f"{where}{'?' if reply.prompt else '>'} ").plain


class ReplyView:
    def __init__(self, referee: Referee, reply: Reply, with_hint: bool = False) -> None:
        self.referee, self.reply, self.language = referee, reply, reply.language
        self.with_hint = with_hint  # on how to see more

    def whole(self) -> list[RenderableType]:
        asked = (
            [Reply(answer=each) for each in self.reply.answer.earlier] if self.reply.answer else []
        )
        earlier = [replace(each, language=self.language) for each in (*self.reply.earlier, *asked)]
        return spaced([*(ReplyView(self.referee, each).whole() for each in earlier), self._parts()])

    def _parts(self) -> list[RenderableType]:
        reply, answer = self.reply, self.reply.answer
        unchanged = [_UNCHANGED[self.language]] if reply.refused and answer else []
        notes = [Hanging("  » ", plain(note, "cyan")) for note in (*reply.notes, *unchanged)]
        given = [*self._dice(), *self._taken(reply)]
        if answer and answer.missing and reply.detail == "brief":
            return [*self._dice(), *notes]
        if answer and answer.missing:
            return [*given, *AnswerView(self.referee, answer).understood().renderables, *notes]
        if answer and answer.ruling and reply.detail == "usual" and not reply.message:
            known, hint = {each.input for each in reply.taken}, _WHY if self.with_hint else None
            return AnswerView(self.referee, answer).brief([*given, *notes], hint, known).renderables
        if answer and not (reply.detail == "brief" or reply.message):
            quoted = len(answer.citations) if reply.detail == "whole" else 1
            view = AnswerView(self.referee, answer)
            parts, top = view.whole(quoted).renderables, len(view.first_line())
            return [*parts[:top], *given, *notes, *parts[top:]]
        style = "bold red" if reply.refused else "bold green" if answer else "bold"
        said = reply.message or (answer and headline(answer)) or reply.headline
        head = [*([plain(said, style)] if reply.message or answer else []), *given, *self._rows()]
        if not answer:
            return [*head, *notes]
        caveats, sources = self._caveats(answer), self._sources(answer)
        if reply.each:
            return spaced([head, *map(self._player, reply.each.values()), notes, caveats, *sources])
        if ruling := answer.ruling:
            head += [*steps(ruling), *spaced(map(figure, ruling.figures))]
        return spaced([[*head, *notes, *caveats], *sources])

    def _dice(self) -> Iterator[RenderableType]:
        if self.reply.dice and (self.reply.answer or not self.reply.message):
            yield Hanging("  ", plain(_ROLLED.say(self.language, dice=self.reply.dice), "cyan"))

    def _taken(self, reply: Reply) -> Iterator[RenderableType]:
        if reply.taken:
            facts = "; ".join(each.text for each in reply.taken)
            yield Hanging("  ", plain(_TAKEN.say(self.language, facts=facts), "cyan"), "    ")

    def _rows(self) -> Iterator[RenderableType]:
        if self.reply.rows:
            table = Table.grid(padding=(0, 2))
            table.add_column(no_wrap=True)
            table.add_column(overflow="fold")
            for label, text in self.reply.rows:
                table.add_row(plain(f"  {label}", "cyan"), plain(text))
            yield table

    def _player(self, reply: Reply) -> Iterator[RenderableType]:
        yield Hanging("", plain(reply.headline, "bold"), "  ")
        yield from self._taken(reply)
        ruling = reply.answer.ruling if reply.answer else None
        if ruling and reply.detail == "whole":
            yield from steps(ruling)
        if ruling and ruling.figures[1:]:
            yield from spaced(map(figure, ruling.figures))

    def _caveats(self, answer: Answer) -> Iterator[RenderableType]:
        answers = [answer, *(each.answer for each in self.reply.each.values())]
        caveats = (each for one in answers if one and one.ruling for each in one.ruling.caveats)
        for text in dict.fromkeys(caveat.text for caveat in caveats):
            yield Hanging("  ! ", plain(text), style="yellow")

    def _sources(self, answer: Answer) -> Iterator[list[RenderableType]]:
        reply = self.reply
        if reply.detail == "whole":
            quoted = len(answer.citations)
        else:
            quoted = 1 if reply.refused or reply.detail == "usual" else 0
        yield from (quote(each, self.language) for each in answer.citations[:quoted])
        if answer.citations and not quoted:
            said = _RESTS_ON.say(self.language, places=places(answer.citations, self.language))
            yield [Hanging("  ", plain(said, "dim"), "    "), *checks(answer.citations)]
