"""The table's prompt at a terminal, with history and completion."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from referee.conversation.sitting import Sitting


class _Completer(Completer):
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        for text, replaced in self.sitting.complete(document.text_before_cursor):
            yield Completion(text, -replaced)


def typed_lines(sitting: Sitting, prompt: Callable[[], str]) -> Iterator[str]:
    """The lines typed until Ctrl-D. Pasted ones come one by one."""
    output = create_output()
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False  # only a toolbar needs it, and some terminals never answer
    session = PromptSession[str](
        history=InMemoryHistory(sitting.history),
        completer=_Completer(sitting),
        complete_while_typing=False,
        reserve_space_for_menu=4,
        output=output,
    )
    encoding = sys.stdout.encoding
    with suppress(EOFError):
        while True:
            shown = prompt().encode(encoding, "nearest").decode(encoding)
            yield from session.prompt(shown).splitlines() or [""]
