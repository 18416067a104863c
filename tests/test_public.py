"""What is promised stays: each line of `public.txt` must still be true. More may be added.

`python -m tests.test_public` adds the new lines to that file, and never takes one out.
"""

import inspect
import os
import re
import subprocess
import sys
import tempfile
from enum import Enum
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import msgspec
import typer

import referee
from referee.cli import COMMANDS, application
from tests.conftest import ROOT

PROMISED = Path(__file__).with_name("public.txt")
MEMBERS = {  # of classes that also have members for the referee's own use
    "Sitting": ("complete", "greet", "history", "say"),
    "Reply": ("status", "to_dict"),
}
# What `--json` prints, where it is not one exported class. They run in this order.
PRINTING = [
    "ingest harbour.md",
    "search herrings",
    "rule astronuts",
    "roll harbour",
    "set astronuts",
    "note harbour",
    "correct harbour",
    "games",
    "reindex",
    "doctor",
    "checker list harbour",
    "backup saved.zip",
    "restore saved.zip",
    "table astronuts",
]


def names():
    for name in referee.__all__:
        yield f"name {name}"
        thing = getattr(referee, name)
        if get_origin(thing) is Literal:
            yield from (f"value {name} {each}" for each in get_args(thing))
        elif issubclass(thing, Enum):
            yield from (f"value {name}.{each.name} = {each.value}" for each in thing)
        elif issubclass(thing, Exception):
            yield f"error {name}({thing.__base__.__name__}) exits {thing.exit_code.value}"
        else:
            yield from keys(name, thing)
            yield from members(name, thing)


def keys(name, thing):
    if not issubclass(thing, msgspec.Struct):
        return
    if tag := thing.__struct_config__.tag:
        yield f"value {name}.{thing.__struct_config__.tag_field} {tag}"
    hints = get_type_hints(thing)
    for field, key in zip(thing.__struct_fields__, thing.__struct_encode_fields__, strict=True):
        if name != "Reply" or key in thing().to_dict() or key in ("answer", "leaving"):
            yield f"key {name}.{key}: {written(hints[field])}"
            yield from (f"value {name}.{key} {each}" for each in choices(hints[field]))


def written(hint):
    """A type, without its modules, and with `str` for a choice: that may gain values."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return "str"
    if origin in (list, tuple, dict):
        return f"{origin.__name__}[{', '.join(map(written, parts))}]"
    if origin:
        return " | ".join(dict.fromkeys(map(written, parts)))
    return {type(None): "None", ...: "..."}.get(hint) or hint.__name__


def choices(hint):
    if get_origin(hint) is Literal:
        return [each for each in get_args(hint) if each]
    return [each for part in get_args(hint) for each in choices(part)]


def members(name, thing):
    public = [each for each in dir(thing) if each[0] != "_"] + ["__init__"] * (name == "Referee")
    for each in MEMBERS.get(name, public):
        member = getattr(thing, each)
        if isinstance(member, property):
            yield f"property {name}.{each}"
        elif inspect.isfunction(member):
            yield from signature(f"{name}.{each}", member)


def signature(name, function):
    """One line holds all that a call needs, so that a new required parameter breaks it."""
    found = inspect.signature(function)
    parameters = list(found.parameters.values())[1:]
    needed = ", ".join(each.name for each in parameters if each.default is each.empty)
    returned = found.return_annotation
    returned = returned if isinstance(returned, str) else written(returned)
    yield f"method {name}({needed}) -> {returned}"
    for place, each in enumerate(parameters, 1):
        if each.default is not each.empty:
            where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
            yield f"parameter {name} {each.name}={each.default!r} {where}"


def commands(command=None, name="referee"):
    command = command or typer.main.get_command(application(COMMANDS))
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    yield " ".join(["command", name, *(each.name.upper() for each in arguments if each.required)])
    for each in command.params:
        if each in arguments:
            yield f"argument {name} {each.name.upper()} at {arguments.index(each) + 1}"
        else:
            yield from (
                f"flag {name} {flag}{'' if each.is_flag else ' VALUE'}" for flag in each.opts
            )
    for word, under in getattr(command, "commands", {}).items():
        yield from commands(under, f"{name} {word}")


def checkers(home):
    for checker in referee.Referee(home).checkers():
        needed = ", ".join(sorted(each.name for each in checker.inputs if each.required))
        yield f"checker {checker.id}({needed})"
        yield from (f"input {checker.id} {each.name}" for each in checker.inputs)


def printed(home):

    files = {"harbour.md": ROOT / "tests/samples/harbour.md", "saved.zip": home / "saved.zip"}
    for command in PRINTING:
        words = [files.get(word, word) for word in command.split()]
        done = subprocess.run(
            [sys.executable, "-m", "referee", *words, "--json"],
            input=b"state\n",
            capture_output=True,
            env=os.environ | {"REFEREE_HOME": str(home)},
        )
        yield from (f"prints referee {command}: {key}" for key in msgspec.json.decode(done.stdout))


def surface(home):
    return [*names(), *commands(), *checkers(home), *printed(home)]


def promised():
    return PROMISED.read_text("utf-8").splitlines()


def test_nothing_that_was_promised_is_gone(home):
    today = set(surface(home))
    assert promised() and not [line for line in promised() if line not in today]


def test_each_class_that_a_caller_can_meet_is_exported():
    typed = [line.partition("-> ")[2] or line.partition(": ")[2] for line in names()]
    met = {name for each in typed for name in re.findall(r"\b[A-Z]\w+", each)}
    assert "Citation" in met and met - {"Any", "None", "Path"} <= set(referee.__all__)


def test_the_package_gives_the_public_names_and_no_other():
    names = {}
    exec("from referee import *", names)
    assert sorted(names.keys() - {"__builtins__"}) == referee.__all__ == dir(referee)
    assert names["Referee"] is referee.Referee and not hasattr(referee, "Rulebooks")


def test_the_reference_has_each_name_and_method():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    methods = [name for name in vars(referee.Referee) if name[0] != "_"]
    assert not [name for name in (*referee.__all__, *methods) if not re.search(rf"`{name}\b", page)]


def test_each_command_is_known_before_its_module_is_loaded():
    assert sorted(typer.main.get_command(application(COMMANDS)).commands) == sorted(COMMANDS)
    for name in COMMANDS:
        assert name in typer.main.get_command(application([name])).commands


def test_asking_loads_nothing_that_keeps_the_library():
    probe = (
        "import sys, atexit; from referee.cli import main;"
        "atexit.register(lambda: print(*sys.modules));"
        "sys.argv[1:] = ['astronuts, I declared 4 and rolled a 5']; main()"
    )
    done = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True)
    loaded = done.stdout.splitlines()[-1].split()
    unwanted = (
        "api.upkeep.",
        "answering.own_checkers",
        "conversation",
        "review",
        "ingest",
        "cli.library",
    )
    unwanted += ("library.correcting", "rules.recipes", "understanding.rolls", "search.evidence")
    assert "referee.answering.asking" in loaded
    assert not [name for name in loaded if name.removeprefix("referee.").startswith(unwanted)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        lines = dict.fromkeys([*promised(), *surface(Path(folder))])
    PROMISED.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")
