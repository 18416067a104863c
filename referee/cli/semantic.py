"""The `semantic` command, which installs the optional model. No other command uses the network."""

from pathlib import Path
from typing import Annotated

import typer

from referee.api.referee import Referee
from referee.cli import terminal

app = typer.Typer()


@app.command("semantic")
def semantic(
    folder: Annotated[
        Path | None, typer.Argument(help="A copy of the model. Else it is downloaded (470 MB).")
    ] = None,
) -> None:
    """Install the model that searches by meaning. It needs the extra `semantic`.

    It goes in $REFEREE_MODELS, or else in the library. One that an earlier release installed is
    converted, offline.

    \b
    referee semantic
    referee semantic ~/models/mmarco-mMiniLMv2-L12-H384-v1
    """
    place = Referee().install_semantic(folder)
    terminal.show(f"Search by meaning is on. To turn it off, delete {place}")
