"""Each kind of line that says more than a checker knows."""

import pytest

from referee.rules.digest import Labels
from referee.rules.inputs import Flag, Input, Whole
from referee.rules.words import CheckerWords, Words
from referee.shipped import INDEXES
from referee.text.phrase import Phrase
from referee.text.utterance import Utterance, common_words
from referee.understanding.objections import Objections
from referee.understanding.proposal import Proposal
from referee.understanding.reader import Reader
from referee.understanding.slots import frame
from referee.understanding.vocabulary import Vocabulary
from referee.understanding.weights import Model, Weights, load

WORDS = CheckerWords(
    about="shear, wool",
    gives="gather",
    inputs={"sheep": "sheep", "dogs": "dog", "barn": "barn"},
)
INPUTS = [Input("sheep", Whole()), Input("dogs", Whole(), False, 0), Input("barn", Flag(), False)]


def objections(text):
    labels = Labels(Phrase("Shearing", "La tonte"))
    shearing = frame("shearing", {each.name: each for each in INPUTS}, WORDS, labels)
    vocabulary = Vocabulary(Words(checkers={"shearing": WORDS}), common_words())
    reader = Reader(vocabulary, [shearing], Model(load(INDEXES), Weights()), lambda *_: None)
    line = reader.tag(Utterance(text))
    proposal = Proposal(line, shearing, reader.model, reader.run)
    found = Objections(line, proposal, reader.topics, reader.model.general.familiar)
    return [*found.to_subject, *found.to_inputs.values()]


@pytest.mark.parametrize(
    "text",
    [
        "I shear 5 sheep in my barn, how much wool?",
        "round 2, I shear 5 sheep with no dog",
        "I shear 4, no wait, 5 sheep",
    ],
)
def test_a_line_that_is_accounted_for_meets_none(text):
    assert objections(text) == []


@pytest.mark.parametrize(
    ("text", "objection"),
    [
        ("I shear 5 sheep and 2 alpacas", "an unused number"),
        ("I shear 5 mangy sheep", "a qualified number"),
        ("I gather 5 sheep", "the outcome is given"),
        ("I shear 5 sheep during a blizzard", "a circumstance"),
        ("I don't shear my 5 sheep", "the action is denied"),
        ("I shear 5 sheep, where does the wool go?", "another question"),
        ("Zoé shears 5 sheep, do I get wool?", "another player"),
        ("do 5 sheep give wool?", "nobody's case"),
        ("I shear over 5 sheep", "vague"),
        ("I shear 5 sheep with some dogs", "named with no value"),
    ],
)
def test_each_kind_is_told(text, objection):
    assert objection in objections(text)
