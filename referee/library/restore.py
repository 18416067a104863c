"""Merge a backup's games into a library, without losing anything that is already there."""

import filecmp
import os
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from referee.errors import LibraryError, UnreadableFileError
from referee.library import backup, contents, files, originals
from referee.library.changes import About, Choices, Corrections, Notes, Numbers, next_id
from referee.library.former_ids import derived_id, inherit
from referee.library.game_store import GameStore, numbered
from referee.library.home import SITTING, Library
from referee.library.source import FORMAT, Source
from referee.library.unknown_keys import put_back

Change = Literal["added", "merged", "unchanged", "failed"]
_LEFT_OUT = "The game was left out: restore it from another backup."


def restore(
    library: Library, path: Path, remark: Callable[[str], None]
) -> Iterator[tuple[str, Change, list[str]]]:
    """Yield each game once it is restored, with remarks. It is checked aside, then moved in."""
    with backup.opened(path) as (archive, members), library.writing():
        for game, own in members.items():
            with library.scratch() as scratch:
                if sum(each.file_size for each in own) > shutil.disk_usage(scratch).free:
                    raise LibraryError(f"The disk has no room for {game}. Free some space.")
                theirs = GameStore(scratch / "theirs" / game)
                try:
                    _unpack(archive, own, theirs.folder)
                    for error in theirs.damage(_LEFT_OUT):
                        raise error
                    done = _add(theirs, library.store(game), GameStore(scratch / "new" / game))
                except (UnreadableFileError, LibraryError) as error:
                    if isinstance(error.__cause__, OSError):
                        raise
                    reason = str(error).replace(f"{theirs.folder}{os.sep}", "In the backup, ")
                    done = "failed", [reason]
            yield game, *done
        if SITTING in archive.namelist():
            sitting = b"".join(backup.unpacked(archive, SITTING))
            if not (ours := library.folder / SITTING).exists():
                files.write(ours, sitting)
                remark("The saved sitting was restored: `referee table` resumes it.")
            elif ours.read_bytes() != sitting:
                remark("The library's sitting stays; the backup has another.")


def _unpack(archive: zipfile.ZipFile, members: list[zipfile.ZipInfo], folder: Path) -> None:
    for member in members:
        target = folder.joinpath(*member.filename.split("/")[2:])
        with files.replacing(target) as file:
            file.writelines(backup.unpacked(archive, member.filename))


def _add(theirs: GameStore, ours: GameStore, staged: GameStore) -> tuple[Change, list[str]]:
    """Merge the backup's game (`theirs`) into the library's (`ours`), by way of `staged`."""
    if not ours.folder.exists():
        files.move(theirs.folder, ours.folder)
        return "added", list(ours.losses())
    remarks = [
        *_merge_sources(theirs, ours, staged),
        *_merge_user_files(theirs, ours, staged),
        *_merge_other_files(theirs, ours, staged),
    ]
    # All is written by now: what is left needs no room, and each original precedes its source.
    ready = [file.relative_to(staged.folder) for file in staged.folder.rglob("*") if file.is_file()]
    for file in sorted(ready, key=lambda file: file.suffix == ".json"):
        (ours.folder / file).parent.mkdir(parents=True, exist_ok=True)
        files.move(staged.folder / file, ours.folder / file)
    if ready:
        held, listed = set(ours.source_files()), contents.read(theirs.folder).values()
        ours.list_sources(each for each in listed if ours.path(each.file) in held)
    return "merged" if ready else "unchanged", [*remarks, *ours.losses()]


def _merge_sources(theirs: GameStore, ours: GameStore, staged: GameStore) -> Iterator[str]:
    by_hash: dict[str, Source] = {}
    damaged: dict[str, list[str]] = {}  # each with its kept originals
    for path in ours.source_files():
        try:
            source = ours.read(path)
            by_hash[source.sha256] = source
        except files.DamagedError:
            damaged[path.name] = [copy.name for copy in ours.copies(path)]
    for path in theirs.source_files():
        if not path.exists():  # it was deleted before the backup, and its original can remake it
            for copy in theirs.copies(path) if not (ours.folder / path.name).exists() else ():
                if not (ours.folder / copy.name).exists():
                    files.write(staged.folder / copy.name, copy)
            continue
        source = theirs.read(path)
        original = theirs.original(source)
        is_sound = not originals.fault(original, source.file)
        if same := by_hash.get(source.sha256):
            if is_sound and originals.fault(ours.original(same), same.file):
                files.write(staged.original(same), original)
            if same.file == source.file and set(source.failed_pages) < set(same.failed_pages):
                inherit(source, same)
                files.write_json(
                    staged.path(same.file), replace(source, format=FORMAT, role=same.role)
                )
            elif _takes_ids(same, source):
                files.write_json(staged.path(same.file), replace(same, format=FORMAT))
            continue
        # A damaged source is replaced, unless its kept original is another edition.
        kept = damaged.get(path.name)
        repairs = kept is not None and (not kept or original.name in kept)
        if (ours.has(source.file) or kept) and not repairs:
            was, source = source.file, _renamed(source, theirs, ours, staged)
            yield f"The backup has another {was}: it was added as {source.file}."
        if is_sound or (original.exists() and not ours.original(source).exists()):
            files.write(staged.original(source), original)
        files.write_json(staged.path(source.file), source)


def _takes_ids(ours: Source, theirs: Source) -> bool:
    """Let the backup's notes find our passages, if it has another reading of the same file."""
    before = [passage.former_ids for passage in ours.passages]
    if [each.raw for each in ours.passages] != [each.raw for each in theirs.passages]:
        inherit(ours, theirs, may_rename=False)
    return before != [passage.former_ids for passage in ours.passages]


def _renamed(source: Source, *stores: GameStore) -> Source:
    names = numbered(source.file)
    file = next(name for name in names if not any(store.has(name) for store in stores))
    for passage in source.passages:  # or they would share the ids of the other's
        passage.id, passage.former_ids = derived_id(file, passage.id), ()
    return replace(source, file=file)


def _merge_user_files(theirs: GameStore, ours: GameStore, staged: GameStore) -> Iterator[str]:
    about, other = ours.load(About), theirs.load(About)
    about.name = about.name or other.name
    names = (*about.aliases, other.name, *other.aliases)
    about.aliases = [name for name in dict.fromkeys(names) if name not in ("", about.name)]
    house = ours.load(Numbers)
    for name, value in theirs.load(Numbers).numbers.items():
        if (kept := house.numbers.setdefault(name, value)) != value:
            yield f"{name} stays {kept}; the backup has {value}."
    notes = ours.load(Notes)
    for note in theirs.load(Notes).notes:
        if all(each.text != note.text for each in notes.notes):
            notes.notes.append(replace(note, id=next_id("note", notes.notes)))
    made = ours.load(Corrections)
    known = {replace(each, id="") for each in made.corrections}
    for correction in theirs.load(Corrections).corrections:
        if replace(correction, id="") not in known:
            made.corrections.append(replace(correction, id=next_id("fix", made.corrections)))
    chosen = ours.load(Choices)
    states = {each.name: each.state for each in chosen.choices}
    for choice in theirs.load(Choices).choices:
        if choice.name not in states:
            chosen.choices.append(choice)
        elif states[choice.name] != choice.state:
            yield f"{choice.name} stays {states[choice.name]}; the backup has it {choice.state}."
    for merged in (about, house, notes, made, chosen):
        shape, others = type(merged), []
        with suppress(files.DamagedError):  # a key twice: the backup is restored all the same
            others = theirs.unknown_keys(shape)
        if others or merged != ours.load(shape):
            own = ours.unknown_keys(shape)
            if put_back(merged, own + others) != put_back(ours.load(shape), own):
                staged.write(merged, own + others)


def _merge_other_files(theirs: GameStore, ours: GameStore, staged: GameStore) -> Iterator[str]:
    for file in theirs.other_files():
        path = theirs.folder / file
        if not (ours.folder / file).exists():
            files.write(staged.folder / file, path)
        elif not filecmp.cmp(path, ours.folder / file, shallow=False):
            yield f"{file.as_posix()} stays as it is; the backup has another."
