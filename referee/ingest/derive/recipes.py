"""Write each shape of relation as a recipe, the format of the players' own checkers."""

from collections.abc import Collection

from referee.ingest.derive.draft import Draft, both
from referee.rules.derived.checker import DerivedRule
from referee.rules.derived.relations import (
    AnyRelation,
    Band,
    Limit,
    Rate,
    Scale,
    Share,
    Sign,
    TieBreak,
)
from referee.text.phrase import Phrase
from referee.text.words import fold, word_set

_ROWS_IN_FORMULA = 4  # so that none is too long to read
_BOUNDS: dict[Sign, Phrase] = {
    "<": Phrase("fewer than", "moins de"),
    "<=": Phrase("at most", "au plus"),
    "==": Phrase("exactly", "exactement"),
    ">=": Phrase("at least", "au moins"),
    ">": Phrase("more than", "plus de"),
}
_ROUNDED = {
    "down": Phrase(", rounded down", ", arrondi à l'inférieur"),
    "up": Phrase(", rounded up", ", arrondi au supérieur"),
    None: Phrase("", ""),
}
# A limit's verdicts: where it holds, and where it does not.
_WITHIN = (
    Phrase(
        "{n} is within the limit: {bounded} {bound} {of}.",
        "{n}, c'est permis : {bounded} {bound} {of}.",
    ),
    Phrase(
        "{n} is over the limit: {bounded} {bound} {of}.",
        "{n}, c'est trop : {bounded} {bound} {of}.",
    ),
)
_IN_RANGE = (
    Phrase(
        "It is for {least} to {bound} {of}, so {n} will do.",
        "De {least} à {bound} {of} : {n}, c'est bon.",
    ),
    Phrase("It is for {least} to {bound} {of}, not {n}.", "De {least} à {bound} {of}, pas {n}."),
)
_REACHED = (
    Phrase(
        "It takes {bounded} {bound} {of}, and {n} will do.",
        "Il faut {bounded} {bound} {of} : avec {n}, c'est le cas.",
    ),
    Phrase("It takes {bounded} {bound} {of}, not {n}.", "Il faut {bounded} {bound} {of}, pas {n}."),
)
_SAID = Phrase("{said}", "{said}")
_SETS = Phrase("Full sets of {size} in {n}: {name}.", "Lots complets de {size} dans {n} : {name}.")
_BEYOND = Phrase("Of {n}, those beyond {free}: {name}.", "Sur {n}, au-delà de {free} : {name}.")
_CAPPED = Phrase(
    "Another sentence may cap this at {most}.", "Une autre phrase le limite peut-être à {most}."
)
_PER_ITEM = Phrase("{amount} per {of}", "{amount} par {of}")
_PER_EXTRA = Phrase("{amount} per {of} beyond {free}", "{amount} par {of} au-delà de {free}")
_PER_SET = Phrase("{amount} for every {size} {of}", "{amount} pour {size} {of}")
_PLAYER = Phrase("player", "joueur")
_SUPERLATIVES = {"most": Phrase("most", "le plus"), "fewest": Phrase("fewest", "le moins")}
_OF_A_LEVEL = {"most": Phrase("highest", "le plus"), "fewest": Phrase("lowest", "le moins")}
_LEVELS = word_set("score total sum somme value valeur result resultat")


def written(relation: AnyRelation, vocabulary: Collection[str] = ()) -> DerivedRule:
    """`vocabulary` has the book's words, which tell a unit's singular and plural."""
    draft = Draft(relation, vocabulary)
    match relation:
        case Scale():
            _scale(draft, relation)
        case Rate():
            _rate(draft, relation)
        case Share():
            _share(draft, relation)
        case Limit():
            _limit(draft, relation)
        case TieBreak():
            _tie_break(draft, relation)
    return draft.finished()


def _scale(draft: Draft, scale: Scale) -> None:
    key, label = draft.input(scale.key), draft.label(scale.key)
    rows = [
        (_test(key, row.band), draft.number(f"for_{_band_name(row.band)}", row.figure))
        for row in scale.rows
    ]
    rest = "0"
    for start in reversed(range(0, len(rows), _ROWS_IN_FORMULA)):
        part = rows[start : start + _ROWS_IN_FORMULA]
        rest = "".join(f"{name} if {test} else " for test, name in part) + rest
        rest = draft.step("later_rows", rest) if start else rest
    draft.result("amount", rest)
    if all(row.band != Band() for row in scale.rows):
        listed = " or ".join(_test(key, band) for band in _merged([row.band for row in scale.rows]))
        gap = Phrase(
            "This rule gives nothing for {n} ({of}).", "La règle ne dit rien pour {n} ({of})."
        )
        draft.verdict(gap, f"not ({listed})", "not_found", n=f"{{{key}}}", of=label)
    is_counted = scale.key.role == "players" or label.en.lower().endswith("s")
    reason = (
        Phrase("for {n} {of}", "pour {n} {of}") if is_counted else Phrase("{of} {n}", "{of} {n}")
    )
    draft.amount_verdict(reason, scale.is_each, n=f"{{{key}}}", of=label)
    pairs = ", ".join(f"{_band_text(row.band)} → {row.figure.value}" for row in scale.rows)
    title = Phrase("{gives} by {of}", "{gives} selon {of}")
    said = Phrase("{gives} by {of}: {pairs}", "{gives} selon {of} : {pairs}")
    if scale.rows[0].band == Band():
        title = Phrase("{gives} for each player", "{gives} par joueur")
        said, pairs = (
            Phrase("{pairs} {gives} for each player", "{pairs} {gives} par joueur"),
            pairs[4:],
        )
    draft.describe(title, said, gives=draft.gives, of=label, pairs=pairs)
    first = scale.rows[0]
    draft.case((first.band.low or first.band.high or 0,), "amount", first.figure.value)


def _test(key: str, band: Band) -> str:
    if band.low == band.high:
        return "true" if band.low is None else f"{key} == {band.low}"
    return " <= ".join(str(each) for each in (band.low, key, band.high) if each is not None)


def _merged(bands: list[Band]) -> list[Band]:
    """The same numbers in fewer bands."""
    merged: list[Band] = []
    for band in bands:
        if merged and (high := merged[-1].high) is not None and band.low == high + 1:
            merged[-1] = Band(merged[-1].low, band.high)
        else:
            merged.append(band)
    return merged


def _band_name(band: Band) -> str:
    text = _band_text(band).replace("…", "others").replace("+", "_up").replace("≤", "up_to_")
    return text.replace("-", "minus_").replace("–", "_to_")


def _band_text(band: Band) -> str:
    if band.low == band.high:
        return "…" if band.low is None else str(band.low)
    if band.low is None or band.high is None:
        return f"≤{band.high}" if band.low is None else f"{band.low}+"
    return f"{band.low}–{band.high}"


def _rate(draft: Draft, rate: Rate) -> None:
    parts, shown = [], []
    for term in rate.terms:
        count = draft.input(term.item, default=0 if len(rate.terms) > 1 else None)
        each = draft.number(f"per_{count}", term.each)
        if term.beyond:
            free = draft.number(f"free_{count}", term.beyond)
            blanks = {"free": f"{{{free}}}", "n": f"{{{count}}}"}
            count = draft.step("counted", f"max(0, {count} - {free})", _BEYOND, **blanks)
        if term.size:
            size = draft.number(f"set_of_{count}", term.size)
            blanks = {"size": f"{{{size}}}", "n": f"{{{count}}}"}
            count = draft.step("sets", f"{count} // {size}", _SETS, **blanks)
        if other := rate.alternative:
            flag, instead = draft.flag(other.condition, False), draft.number("instead", other.each)
            each = draft.step("each", f"{instead} if {flag} else {each}")
        parts.append(f"{count} * {each}")
        shown.append(f"{{{count}}} × {{{each}}}")
    if rate.fixed:
        parts.append(fixed := draft.number("fixed", rate.fixed))
        shown.append(f"{{{fixed}}}")
    total, reason = " + ".join(parts), " + ".join(shown)
    if rate.most:
        most = draft.number("most", rate.most)
        total, reason = f"min({total}, {most})", f"{reason}, max. {{{most}}}"
    draft.result("amount", total)
    if rate.unsure_above:
        draft.verdict(
            _CAPPED,
            f"amount > {rate.unsure_above.value}",
            "not_found",
            most=rate.unsure_above.value,
        )
    draft.amount_verdict(Phrase("{sum}", "{sum}") if rate.terms else None, sum=reason)
    items = " + ".join(draft.label(each).en for each in rate.takes)
    title = (
        Phrase("{gives} for {of}", "{gives} pour {of}") if items else Phrase("{gives}", "{gives}")
    )
    draft.describe(title, _SAID, gives=draft.gives, of=items, said=_rate_in_words(draft, rate))
    sizes = tuple(
        (t.size.value if t.size else 1) + (t.beyond.value if t.beyond else 0) for t in rate.terms
    )
    once = sum(term.each.value for term in rate.terms) + (rate.fixed.value if rate.fixed else 0)
    draft.case(sizes, "amount", min(once, rate.most.value) if rate.most else once)


def _rate_in_words(draft: Draft, rate: Rate) -> Phrase:
    """As in "3 points for each tree, plus 2 points for each hive"."""
    parts = [
        both(
            _PER_SET if term.size else _PER_EXTRA if term.beyond else _PER_ITEM,
            free=term.beyond and term.beyond.value,
            amount=draft.amount(term.each.value),
            size=term.size and term.size.value,
            of=_PLAYER if term.item.role == "players" and not term.size else draft.label(term.item),
        )
        for term in rate.terms
    ]
    parts += [both(_SAID, said=draft.amount(rate.fixed.value))] if rate.fixed else []
    said = Phrase(*(", plus ".join(each) for each in zip(*parts, strict=True)))
    if other := rate.alternative:
        instead = (
            f"{other.each.value} {draft.plain(other.condition[:1].lower() + other.condition[1:])}"
        )
        said = Phrase(f"{said.en}, or {instead}", f"{said.fr}, ou {instead}")
    end = f", max. {rate.most.value}" if rate.most else ""
    if not rate.terms:  # a bare "6 points" would not say what for
        end = f" (“{draft.plain(rate.source.subject).rstrip('.')}”)"
    return Phrase(said.en + end, said.fr + end)


def _share(draft: Draft, share: Share) -> None:
    count, parts = draft.input(share.item), draft.number("parts", share.parts)
    blanks = {"n": f"{{{count}}}", "parts": f"{{{parts}}}", "rounded": _ROUNDED[share.rounding]}
    formula = f"{'ceil' if share.rounding == 'up' else 'floor'}({count} / {parts})"
    said = Phrase("{of} ÷ {by}{rounded}", "{of} ÷ {by}{rounded}")
    if share.over:
        over = draft.number("over", share.over)
        formula = f"{formula} if {count} > {over} else 0"
        exempt = Phrase("None: this applies only over {over}.", "Rien : il en faut plus de {over}.")
        draft.verdict(exempt, f"{count} <= {over}", over=f"{{{over}}}")
        said = Phrase(f"{said.en}, if over {{over}}", f"{said.fr}, au-delà de {{over}}")
    draft.result("amount", formula)
    if not share.rounding:
        unsaid = Phrase(
            "This rule does not say how to round.", "La règle ne dit pas comment arrondir."
        )
        draft.verdict(unsaid, f"{count} % {parts} != 0", "not_found")
    draft.amount_verdict(
        Phrase("{n} ÷ {parts}{rounded}", "{n} ÷ {parts}{rounded}"), False, **blanks
    )
    title, least = Phrase("Share of {of}", "Part de {of}"), share.over.value if share.over else 0
    draft.describe(
        title, said, of=draft.label(share.item), by=share.parts.value, over=least, **blanks
    )
    draft.case((share.parts.value * (least + 1),), "amount", least + 1)


def _limit(draft: Draft, limit: Limit) -> None:
    count, bound = draft.input(limit.item), draft.number("bound", limit.bound)
    least = draft.number("least", limit.least) if limit.least else ""
    draft.result("holds", f"{least} <= " * bool(least) + f"{count} {limit.sign} {bound}")
    # The way to the nearest count that holds; or, once "more than" holds, by how much it does.
    edges = {">": f"({bound} if holds else {bound} + 1)", "<": f"({bound} - 1)"}
    draft.result("gap", f"abs({count} - {edges.get(limit.sign, bound)})")
    bounded = _BOUNDS[limit.sign]
    words = {"of": draft.label(limit.item), "n": f"{{{count}}}", "bound": f"{{{bound}}}"}
    is_ceiling = limit.kind == "allowed" and limit.band.low is None
    verdicts = _WITHIN if is_ceiling else _IN_RANGE if least else _REACHED
    for when, said in zip(("holds", ""), verdicts, strict=True):
        draft.verdict(said, when, "ruling", bounded=bounded, least=f"{{{least}}}", **words)
    title, rule = Phrase("Limit on {of}", "Limite de {of}"), "{bounded} {bound} {of}"
    if limit.kind == "trigger":
        title, rule = Phrase("Threshold of {of}", "Seuil de {of}"), rule + " → “{then}”"
    draft.describe(
        title,
        Phrase(rule, rule),
        of=words["of"],
        bounded=Phrase(f"{limit.least.value} to", f"de {limit.least.value} à")
        if limit.least
        else bounded,
        bound=limit.bound.value,
        then=draft.plain(limit.outcome).rstrip("."),
    )
    draft.case((limit.bound.value,), "holds", limit.band.holds(limit.bound.value))


def _tie_break(draft: Draft, tie: TieBreak) -> None:
    mine = draft.input(tie.item, name="mine", label=Phrase("Mine", "Moi"))
    theirs = draft.input(tie.item, name="theirs", label=Phrase("Theirs", "L'autre"))
    draft.result("wins", f"{mine} {'>' if tie.wins == 'most' else '<'} {theirs}")
    is_level = fold(tie.item.words).partition(" ")[0] in _LEVELS and tie.item.words[-1] != "s"
    best = (_OF_A_LEVEL if is_level else _SUPERLATIVES)[tie.wins]
    words = {"best": best, "of": draft.label(tie.item)}
    tied = Phrase("This rule leaves you tied.", "Cette règle ne vous départage pas.")
    draft.verdict(tied, f"{mine} == {theirs}", "not_found")
    rule = Phrase(
        ": {a} {of} against {b}, and the {best} wins.",
        " : {a} {of} contre {b}, et il en faut {best}.",
    )
    for when, who in (
        ("wins", Phrase("You win", "Vous gagnez")),
        ("", Phrase("They win", "L'autre gagne")),
    ):
        verdict = Phrase(who.en + rule.en, who.fr + rule.fr)
        draft.verdict(verdict, when, "ruling", a=f"{{{mine}}}", b=f"{{{theirs}}}", **words)
    title = Phrase("Tie-break", "Départage") if tie.ties_before else Phrase("Winner", "Vainqueur")
    said = Phrase("the player with the {best} {of} wins", "{of} : qui en a {best} l'emporte")
    if tie.ties_before:
        said = Phrase(f"in a tie, {said.en}", f"en cas d'égalité, {said.fr}")
    draft.describe(title, said, **words)
    draft.case((2, 1), "wins", tie.wins == "most")
