"""Draw docs/answer.svg: a real answer, from the sample scan."""

import re
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

from referee import Referee
from referee.cli.views.answer import AnswerView

DOCS = Path(__file__).parent.parent / "docs"
QUESTION = "astronuts, fate gave me 3 then 2, and I rolled a 1 for the animals"


def main() -> None:
    console = Console(width=80, record=True, force_terminal=True)
    with tempfile.TemporaryDirectory() as home:
        referee = Referee(home)
        referee.ingest(DOCS / "sample-scan.png")
        console.print(Text(f'$ referee "{QUESTION}"', "bold"))
        console.print(AnswerView(referee, referee.ask(QUESTION)).whole())
    picture = console.export_svg(title="referee")
    # Its web font would be fetched by whoever opens the README.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    (DOCS / "answer.svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    main()
