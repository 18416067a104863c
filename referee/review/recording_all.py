"""Check a correction that holds throughout a book, and turn it into one that can be stored."""

from collections.abc import Iterator

from referee.errors import UsageError
from referee.library import icons
from referee.library.changes import Correction
from referee.library.source import Source
from referee.library.throughout import whole_words, word_changes
from referee.text.icons import PLACEHOLDER, without_icons
from referee.text.spelling import did_you_mean
from referee.text.words import spans

_LONGEST = 80  # characters


def record_all(id: str, sources: list[Source], old: str, new: str, file: str) -> Correction:
    """Return the correction, or raise a `UsageError`. With no `file` it is for all of them."""
    if not old or max(len(old), len(new)) > _LONGEST:
        raise UsageError(f"Give a word or a few, of at most {_LONGEST} characters.")
    if old == new:
        raise UsageError("The old words and the new are the same. Nothing was changed.")
    if PLACEHOLDER.search(new) or (PLACEHOLDER.search(old) and not PLACEHOLDER.fullmatch(old)):
        raise UsageError('Give an icon alone, and its name: --all "[icon A]" wood')
    if old.isdigit():
        raise UsageError(
            f"{old} means something else in each rule. Correct it in its passage, or give the "
            "word beside it too."
        )
    sources = [source for source in sources if file in ("", source.file)]
    if PLACEHOLDER.fullmatch(old):
        return _naming(id, sources, old, new)
    passages = [passage for source in sources for passage in source.passages]
    first = next((each for each in passages if any(word_changes(old, new, each.text))), None)
    if first is None:
        known = {word[0] for each in passages for word in spans(without_icons(each.text))}
        raise UsageError(
            f"“{old}” stands nowhere as a whole word.{did_you_mean(old, known - {new})} "
            "Nothing was changed."
        )
    return Correction(
        id=id, action="replace_all", old=old, new=new, file=file, passage=first.id, text=first.text
    )


def _naming(id: str, sources: list[Source], icon: str, name: str) -> Correction:
    having = [each for each in sources if any(icon in passage.text for passage in each.passages)]
    if not having:
        raise UsageError(f"There is no {icon} left to name. `referee review` lists the icons.")
    if len(having) > 1:
        raise UsageError(
            f"Each file letters its own icons, and several have an {icon}. Say which with "
            f"--source: {', '.join(each.file for each in having)}."
        )
    (source,) = having
    first = next(passage for passage in source.passages if icon in passage.text)
    return Correction(
        id=id,
        action="name",
        old=icon,
        new=name,
        file=source.file,
        passage=first.id,
        text=first.text,
        sightings=icons.sightings(source, icon),
        sha256=source.sha256,
    )


def remarks(correction: Correction, corrected: list[Source]) -> Iterator[str]:
    """What the user may have expected of a mended word, and did not get."""
    old, new = correction.old, correction.new
    if correction.action == "name":
        return
    sources = (source for source in corrected if correction.file in ("", source.file))
    text = "\n".join(passage.text for source in sources for passage in source.passages)
    if not whole_words(old).search(new) and any(word_changes(old.lower(), new, text)):
        yield f"“{old.lower()}” in lower case was left. To mend it too, give it in lower case."
    if any(map(str.isdigit, old + new)):
        yield "Only the text changes: named numbers and the keys of dice tables stay as they are."
