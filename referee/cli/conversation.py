"""Show an answer. At a terminal, first ask for each input that it lacks."""

from referee.answering.answer import Answer
from referee.api.referee import Referee
from referee.cli import terminal
from referee.cli.views.answer import AnswerView
from referee.errors import UsageError


def converse(referee: Referee, answer: Answer, is_brief: bool = False) -> Answer:
    """Gives the answer that was shown last."""
    if answer.missing and terminal.is_interactive():
        terminal.show(AnswerView(referee, answer).understood())
        answer = _ask_for_inputs(referee, answer)
        print()
    for each in (*answer.earlier, answer):
        view = AnswerView(referee, each)
        terminal.show(view.brief() if is_brief else view.whole())
        print(end="" if each is answer else "\n")
    return answer


def _ask_for_inputs(referee: Referee, answer: Answer) -> Answer:
    """Pass each reply to the conversation. A wrong one is asked for again; an empty one stops."""
    while answer.missing:
        try:
            if not (text := terminal.read(f"{AnswerView(referee, answer).prompt()} ")):
                break
            replied = referee.reply(answer, text)
        except EOFError:
            break
        except UsageError as error:
            terminal.complain(str(error))
            continue
        if replied.status == "invalid":
            terminal.show(replied.message or "")
        else:
            answer = replied
    return answer
