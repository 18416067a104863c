"""Mark a derived checker's answer: the sentence that it rests on, and who has confirmed it."""

from referee.answering.answer import Answer
from referee.rules.derived.checker import DerivedRule
from referee.rules.derived.relations import Scale
from referee.rules.ruling import Caveat
from referee.text.phrase import Phrase

UNCONFIRMED = Phrase(
    "Read from your rulebook, not yet confirmed.", "Lu dans votre règle, pas encore confirmé."
)


def mark(answer: Answer, rule: DerivedRule, is_confirmed: bool) -> None:
    """Of a table's rows, only the one that applies stays cited."""
    relation, figures = rule.relation, rule.relation.figures
    if not (ruling := answer.ruling):
        return
    if isinstance(relation, Scale):
        key = ruling.inputs[next(iter(rule.recipe.inputs))]
        figures = tuple(row.figure for row in relation.rows if row.band.holds(key))[:1]
    used = [figure.at for figure in figures] or [relation.source.quotes[0]]
    unused = {each.at.passage for each in relation.figures} - {each.passage for each in used}
    kept = [each for each in answer.citations if each.id not in unused]
    for citation in kept:
        places = [each for each in used if each.passage == citation.id]
        quotes = [
            quote
            for quote in relation.source.quotes
            if quote.passage == citation.id
            if any(quote.start <= each.start < quote.end for each in places)
        ]
        if quotes:
            citation.highlights = tuple((each.start, each.end) for each in places if figures)
            citation.deciding = min(q.start for q in quotes), max(q.end for q in quotes)
    answer.citations = kept
    if not is_confirmed:
        cited = f"{answer.game}.derived.{relation.name}"
        ruling.caveats.append(Caveat(UNCONFIRMED[answer.language], "derived", cited))
