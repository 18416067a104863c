"""Start a player's own checker from a passage, and report on those that they have written."""

from referee.answering.answer import Result
from referee.answering.derived import choices
from referee.answering.derived.copying import as_own_file
from referee.answering.own_checkers import citing
from referee.answering.own_checkers.loading import CheckerFile, name_mistake
from referee.answering.own_checkers.scaffold import scaffold
from referee.answering.rulebook import Rulebook
from referee.errors import UsageError
from referee.library import files
from referee.library.game_store import CHECKER
from referee.library.indexing import Entry
from referee.rules.recipes.format import Mistake
from referee.rules.recipes.quotations import is_quoted
from referee.rules.recipes.recipe import phrase
from referee.search.lookup import look_up
from referee.text.spelling import did_you_mean
from referee.text.utterance import Utterance
from referee.text.words import fold, words

_OFFERED = 5
_AS_GOOD = 0.7  # of the best score, for another passage to be offered too


class NewChecker(Result, kw_only=True):
    """A checker's file that was just started."""

    id: str
    path: str
    passage: str
    quote: str
    copy_of: str | None = None  # the derived checker that it starts from


class OwnCheckerReport(Result, kw_only=True):
    """The result of validating a checker's file and running its cases."""

    id: str
    title: str
    path: str
    passages: list[str]
    cases: int
    mistakes: list[Mistake]  # with any, it gives no ruling
    warnings: list[Mistake]


def new(rulebook: Rulebook, passage: str, name: str) -> NewChecker:
    """Write the file that a checker starts from: a derived checker's copy, or else blanks.

    `passage` may name the derived checker.
    """
    name = _as_id(name)
    if told := name_mistake(name, rulebook.base):
        raise UsageError(told)
    derived = choices.named(rulebook, passage)
    entry = _passage(rulebook, derived.passages[0] if derived else passage)
    cited = rulebook.cite(entry, "en")
    of_passage = [r for r in choices.rules_of(rulebook).values() if cited.id in r.passages]
    title = cited.heading or name.replace("_", " ").capitalize()
    if derived := derived or (of_passage[0] if len(of_passage) == 1 else None):
        text = as_own_file(rulebook, derived, name)
    else:
        text = scaffold(rulebook.id, name, entry.passage.id, title, cited.text, cited.doubts)
    path = rulebook.store.folder / f"{name}{CHECKER}"
    with rulebook.library.writing():
        if path.exists():
            raise UsageError(f"{path} is already there. Edit it, delete it or choose another name.")
        files.write(path, text.encode())
    return NewChecker(
        id=f"{rulebook.id}.{name}",
        path=str(path),
        passage=cited.id,
        quote=cited.text,
        copy_of=f"{rulebook.id}.{derived.relation.name}" if derived else None,
    )


def tested(rulebook: Rulebook, name: str | None) -> list[OwnCheckerReport]:
    """A report on the own checker of this name, or on each of them."""
    own = rulebook.own_checkers
    if name is not None and (name := name if name in own else _as_id(name)) not in own:
        raise UsageError(
            f"You have no checker “{name[:100]}” in {rulebook.id}.{did_you_mean(name, own)} "
            f"`referee checker list {rulebook.id}` lists them."
        )
    return [_report(rulebook, each) for key, each in own.items() if name in (None, key)]


def _as_id(name: str) -> str:
    return fold(name).replace("-", "_").replace(" ", "_")


def _report(rulebook: Rulebook, checker: CheckerFile) -> OwnCheckerReport:
    remedy = "Another of your checkers reads it too, so neither rules. Give each its own `about`."
    warnings = [
        Mistake(f"cases[{place}].ask", remedy)
        for place, case in enumerate(checker.file.cases, 1)
        if case.ask and case.status != "passages" and not (checker.mistakes or checker.unread)
        if (read := rulebook.understand(Utterance(case.ask))) is None
        or read.checker != checker.name
    ]
    return OwnCheckerReport(
        id=f"{rulebook.id}.{checker.name}",
        title=phrase(checker.file.title).en,
        path=str(checker.path),
        passages=checker.passages,
        cases=len(checker.file.cases),
        mistakes=checker.mistakes,
        warnings=[] if checker.mistakes else checker.unread + warnings,
    )


def _passage(rulebook: Rulebook, typed: str) -> Entry:
    """Find a passage by its id, by a quotation, or else by a search with one clear answer."""
    index, typed = rulebook.index, typed[:2000]
    stated = index.stating(typed.removeprefix(f"{rulebook.id}."))
    if entry := index.with_id(typed) or next(iter(stated), None):
        if not entry.passage.answers:
            raise UsageError(f"{typed} is a {entry.passage.kind}, not a rule. Name a rule.")
        return entry
    entries = citing.citable(index) if words(typed) else []
    found = [each for each in entries if is_quoted(typed, each.passage.text)]
    if not found and (lookup := look_up(index, Utterance(typed))).on_subject:
        found = [hit.entry for hit in lookup.hits if hit.score > _AS_GOOD * lookup.hits[0].score]
    if len(found) == 1:
        return found[0]
    if not found:
        raise UsageError(
            f"{rulebook.id} has no passage “{typed[:100]}”. Give a few of its words, or its id: "
            f"`referee export {rulebook.id}` prints them all."
        )
    listed = (
        f"\n  {each.passage.id}  {' '.join(rulebook.cite(each, 'en').text.split())[:60]}"
        for each in found[:_OFFERED]
    )
    raise UsageError(f"Several passages fit. Give more words, or one's id:{''.join(listed)}")
