"""Write each shape of relation as a recipe, the format of the players' own checkers."""

from collections.abc import Collection

from referee.ingest.derive.draft import Draft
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
_SUPERLATIVES = {"most": Phrase("most", "le plus de"), "fewest": Phrase("fewest", "le moins de")}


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
    reason = Phrase("for {n} {of}", "pour {n} {of}")
    if scale.key.role == "rank":
        reason = Phrase("{of} {n}", "{of} {n}")
    draft.amount_verdict(reason, scale.is_each, n=f"{{{key}}}", of=label)
    pairs = ", ".join(f"{_band_text(row.band)} → {row.figure.value}" for row in scale.rows)
    title = Phrase("{gives} by {of}", "{gives} selon {of}")
    if scale.rows[0].band == Band():
        title, pairs = Phrase("{gives} for each player", "{gives} par joueur"), pairs[4:]
    draft.describe(title, Phrase("{pairs}", "{pairs}"), gives=draft.gives, of=label, pairs=pairs)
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
    parts, shown, said = [], [], []
    for term in rate.terms:
        count = draft.input(term.item, default=0 if len(rate.terms) > 1 else None)
        each, label = draft.number(f"per_{count}", term.each), draft.label(term.item)
        if term.size:
            size = draft.number(f"set_of_{count}", term.size)
            sets = Phrase(
                "Full sets of {size} in {n}: {name}.", "Lots complets de {size} dans {n} : {name}."
            )
            count = draft.step(
                "sets", f"{count} // {size}", sets, size=f"{{{size}}}", n=f"{{{count}}}"
            )
        parts.append(f"{count} * {each}")
        shown.append(f"{{{count}}} × {{{each}}}")
        said.append(f"{term.each.value} / {f'{term.size.value} ' if term.size else ''}{label.en}")
    if rate.fixed:
        parts.append(fixed := draft.number("fixed", rate.fixed))
        shown.append(f"{{{fixed}}}")
        said.append(str(rate.fixed.value))
    total, ending = " + ".join(parts), ""
    if rate.most:
        most = draft.number("most", rate.most)
        total, ending = f"min({total}, {most})", f", max. {{{most}}}"
        said[-1] += f", max. {rate.most.value}"
    draft.result("amount", total)
    draft.amount_verdict(
        Phrase("{sum}", "{sum}") if rate.terms else None, sum=" + ".join(shown) + ending
    )
    title = Phrase("{gives} for {of}", "{gives} pour {of}")
    of = " + ".join(draft.label(each).en for each in rate.takes)
    if not rate.terms:
        title, of = Phrase("{gives}{of}", "{gives}{of}"), ""
    draft.describe(
        title, Phrase("{said}", "{said}"), gives=draft.gives, of=of, said=" + ".join(said)
    )
    sizes = tuple(term.size.value if term.size else 1 for term in rate.terms)
    once = sum(term.each.value for term in rate.terms) + (rate.fixed.value if rate.fixed else 0)
    draft.case(sizes, "amount", min(once, rate.most.value) if rate.most else once)


def _share(draft: Draft, share: Share) -> None:
    count, parts = draft.input(share.item), draft.number("parts", share.parts)
    blanks = {"n": f"{{{count}}}", "parts": f"{{{parts}}}", "rounded": _ROUNDED[share.rounding]}
    formula = f"{'ceil' if share.rounding == 'up' else 'floor'}({count} / {parts})"
    said = Phrase("÷ {by}{rounded}", "÷ {by}{rounded}")
    if share.over:
        over = draft.number("over", share.over)
        formula = f"{formula} if {count} > {over} else 0"
        exempt = Phrase("None: this applies only over {over}.", "Rien : il en faut plus de {over}.")
        draft.verdict(exempt, f"{count} <= {over}", over=f"{{{over}}}")
        said = Phrase("÷ {by}{rounded}, if over {over}", "÷ {by}{rounded}, au-delà de {over}")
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
    draft.result("holds", f"{count} {limit.sign} {bound}")
    # Past a bound that sets something off, what is over it; else the way to the nearest that holds.
    edge = {">": f"({bound} + 1)", "<": f"({bound} - 1)"}.get(limit.sign, bound)
    if limit.sign == ">":
        edge = f"({bound} if holds else {bound} + 1)"
    draft.result("gap", f"abs({count} - {edge})")
    words = {"bounded": _BOUNDS[limit.sign], "of": draft.label(limit.item), "n": f"{{{count}}}"}
    if limit.kind == "allowed" and limit.band.low is None:
        rule = Phrase("The limit is {bounded} {bound} {of}", "La limite est de {bound} {of}")
        if limit.sign == "<":
            rule = Phrase(rule.en, "Il faut {bounded} {bound} {of}")
        holds = Phrase("{n} is within it.", "{n}, c'est permis.")
        fails = Phrase("{n} is over it.", "{n}, c'est trop.")
    else:
        rule = Phrase("It takes {bounded} {bound} {of}", "Il faut {bounded} {bound} {of}")
        holds = Phrase("{n} meets that.", "avec {n}, c'est le cas.")
        fails = Phrase("{n} does not meet that.", "avec {n}, ce n'est pas le cas.")
    for when, said in (("holds", holds), ("", fails)):
        verdict = Phrase(f"{rule.en}, and {said.en}", f"{rule.fr} : {said.fr}")
        draft.verdict(verdict, when, "ruling", bound=f"{{{bound}}}", **words)
    title = Phrase("Limit on {of}", "Limite de {of}")
    said = Phrase("{bounded} {bound}", "{bounded} {bound}")
    if limit.kind == "trigger":
        title = Phrase("Threshold of {of}", "Seuil de {of}")
        said = Phrase("{bounded} {bound} → “{then}”", "{bounded} {bound} → « {then} »")
    draft.describe(title, said, bound=limit.bound.value, then=draft.plain(limit.outcome), **words)
    draft.case((limit.bound.value,), "holds", limit.band.holds(limit.bound.value))


def _tie_break(draft: Draft, tie: TieBreak) -> None:
    mine = draft.input(tie.item, name="mine", label=Phrase("Mine", "Moi"))
    theirs = draft.input(tie.item, name="theirs", label=Phrase("Theirs", "L'autre"))
    draft.result("wins", f"{mine} {'>' if tie.wins == 'most' else '<'} {theirs}")
    words = {"best": _SUPERLATIVES[tie.wins], "of": draft.label(tie.item)}
    tied = Phrase("This rule leaves you tied.", "Cette règle ne vous départage pas.")
    draft.verdict(tied, f"{mine} == {theirs}", "not_found")
    rule = Phrase(": {best} {of} wins, {a} against {b}.", " : il faut {best} {of}, {a} contre {b}.")
    for when, who in (
        ("wins", Phrase("You win", "Vous gagnez")),
        ("", Phrase("They win", "L'autre gagne")),
    ):
        verdict = Phrase(who.en + rule.en, who.fr + rule.fr)
        draft.verdict(verdict, when, "ruling", a=f"{{{mine}}}", b=f"{{{theirs}}}", **words)
    title = Phrase("Winner", "Vainqueur") if tie.is_first else Phrase("Tie-break", "Départage")
    draft.describe(title, Phrase("{best} {of}", "{best} {of}"), **words)
    draft.case((2, 1), "wins", tie.wins == "most")
