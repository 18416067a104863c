"""Fit the search by meaning to rule questions, and write indexes/meaning/.

It needs PyTorch, the extra `semantic` and its hub. Low-rank changes (LoRA) to the model's upper
layers are fitted to most books. The others, which the changes have not seen, then tell how to
weigh its score against that of the words, and how sure to be.
"""

import json
import random
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from referee.search.meaning.conversion import converted, published_tensors
from referee.search.meaning.installing import download
from referee.search.meaning.model import CHANGED, CHANGES_FILE, FIRST_CHANGED, LAYERS, Array, Model
from referee.search.ranking import MOST_RERANKED, excerpt
from referee.search.weights import MEANING_FILE
from training import meaning_weights, search, search_confidence
from training.search_confidence import Outcome

DOWNLOADS = Path(__file__).parents[1] / "build" / "reranker"
UNSEEN = ("7wonders-fr.pdf", "bang-en.pdf", "schotten-totten-fr.pdf", "scotlandyard-en.pdf")


class Settings(NamedTuple):
    rank: int = 8
    steps: int = 2200  # questions, each with its right passage and some near misses
    misses: int = 3
    batch: int = 4  # questions
    rate: float = 1.5e-3
    words_weight: float = 0.4  # the model learns what the words leave open
    alone_weight: float = 0.25  # of the loss on each passage alone, which teaches silence


SETTINGS = Settings()


class Lesson(NamedTuple):
    question: str
    right: list[tuple[str, float]]  # each text with its score by the words
    wrong: list[tuple[str, float]]


def lessons(outcomes: Iterable[Outcome]) -> list[Lesson]:
    """A question with no answer gives only wrong passages. One whose answer was missed, none."""
    found = []
    for outcome in outcomes:
        best, answers = outcome.ranked[:MOST_RERANKED], outcome.example.right
        right = [(excerpt(x.candidate), x.score) for x in outcome.ranked if x.candidate in answers]
        wrong = [(excerpt(x.candidate), x.score) for x in best if x.candidate not in answers]
        if wrong and (right or not outcome.is_answered):
            found.append(Lesson(best[0].candidate.matches.question.text, right, wrong))
    return found


class UpperLayers:
    """The model's layers that we change, and its classifier."""

    def __init__(self, folder: Path) -> None:
        tensors = published_tensors(folder).items()
        self.fixed = {k: torch.tensor(v) for k, v in tensors if not k.startswith("embeddings")}
        self.config = json.loads((folder / "config.json").read_bytes())
        self.changes = {}
        for name in CHANGED:
            outputs, inputs = self.fixed[f"{name}.weight"].shape
            down = torch.randn(inputs, SETTINGS.rank) / inputs**0.5 / 2
            self.changes[f"{name}.down"] = down.requires_grad_()
            self.changes[f"{name}.up"] = torch.zeros(SETTINGS.rank, outputs, requires_grad=True)

    def odds(self, texts: list[torch.Tensor]) -> torch.Tensor:
        """From each text's states. They are laid end to end, so that none needs padding."""
        state, lengths = torch.cat(texts), [len(each) for each in texts]
        for number in range(FIRST_CHANGED, LAYERS):
            state = self._layer(state, lengths, f"encoder.layer.{number}", number == LAYERS - 1)
        pooled = self._linear(state, "classifier.dense").tanh()
        return self._linear(pooled, "classifier.out_proj")[:, 0]

    def _layer(self, state: torch.Tensor, lengths: list[int], name: str, is_last: bool):
        def by_head(state: torch.Tensor, part: str, lengths: list[int]) -> list[torch.Tensor]:
            whole = self._linear(state, f"{name}.attention.self.{part}")
            heads = whole.unflatten(1, (self.config["num_attention_heads"], -1))
            return [each.transpose(0, 1)[None] for each in heads.split(lengths)]

        keys, values = by_head(state, "key", lengths), by_head(state, "value", lengths)
        if is_last:  # only each text's first token is read
            state, lengths = state[np.cumsum([0, *lengths[:-1]])], [1] * len(lengths)
        queries = by_head(state, "query", lengths)
        seen = map(functional.scaled_dot_product_attention, queries, keys, values)
        joined = torch.cat([each[0].transpose(0, 1).flatten(1) for each in seen])
        state = self._added(state, joined, f"{name}.attention.output")
        wide = functional.gelu(self._linear(state, f"{name}.intermediate.dense"))
        return self._added(state, wide, f"{name}.output")

    def _added(self, state: torch.Tensor, more: torch.Tensor, name: str) -> torch.Tensor:
        gain, bias = (self.fixed[f"{name}.LayerNorm.{each}"] for each in ("weight", "bias"))
        total = state + self._linear(more, f"{name}.dense")
        return functional.layer_norm(total, gain.shape, gain, bias, self.config["layer_norm_eps"])

    def _linear(self, state: torch.Tensor, name: str) -> torch.Tensor:
        result = functional.linear(state, self.fixed[f"{name}.weight"], self.fixed[f"{name}.bias"])
        if name not in CHANGED:
            return result
        return torch.addmm(result, state @ self.changes[f"{name}.down"], self.changes[f"{name}.up"])


def fit_changes(
    taught: list[Lesson], folder: Path, pause: Callable[[], None] = lambda: None
) -> dict[str, Array]:
    torch.manual_seed(0)
    dice, upper = random.Random(0), UpperLayers(folder)
    lower = cache(Model(converted(folder, FIRST_CHANGED), {}).output)
    optimiser = torch.optim.AdamW(upper.changes.values(), SETTINGS.rate)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        SETTINGS.rate,
        SETTINGS.steps // SETTINGS.batch + 1,
        pct_start=0.1,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    order: list[Lesson] = []
    losses = []
    for step in range(1, SETTINGS.steps + 1):
        order = order or dice.sample(taught, len(taught))
        question, right, wrong = order.pop()
        others = dice.sample(wrong[1:], min(len(wrong), SETTINGS.misses if right else 2) - 1)
        texts, scores = zip(*right[:1], wrong[0], *others, strict=True)
        odds = upper.odds([torch.tensor(lower(question, text)) for text in texts])
        loss = _loss(odds, torch.tensor(scores), bool(right))
        loss.backward()
        losses.append(loss.item())
        if step % SETTINGS.batch == 0:
            torch.nn.utils.clip_grad_norm_(upper.changes.values(), 1)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        if step % 200 == 0:
            print(f"{step} of {SETTINGS.steps}: loss {np.mean(losses[-200:]):.3f}", file=sys.stderr)
            pause()
    return {name: each.detach().numpy().astype(np.float16) for name, each in upper.changes.items()}


def _loss(odds: torch.Tensor, scores: torch.Tensor, has_answer: bool) -> torch.Tensor:
    """The right passage, if there is one, comes first."""
    labels = torch.zeros_like(odds)
    labels[0] = has_answer
    alone = functional.binary_cross_entropy_with_logits(odds, labels)
    among = -functional.log_softmax(odds + SETTINGS.words_weight * scores, 0)[0]
    return SETTINGS.alone_weight * alone + has_answer * among


def main() -> None:
    outcomes = [x for x in search.left_out(search.all_examples()) if not x.example.has_digest]
    folder = download(DOWNLOADS)
    changes = fit_changes(lessons(x for x in outcomes if x.example.book not in UNSEEN), folder)
    model = Model(converted(folder), {k: v.astype(np.float32) for k, v in changes.items()})
    unseen = [each for each in outcomes if each.example.book in UNSEEN]
    weights, reranked = meaning_weights.fit(unseen, model.odds)
    np.savez(CHANGES_FILE, **changes)
    MEANING_FILE.write_bytes(search.encoded(weights))
    print("On the books that the changes have not seen:")
    print(search_confidence.report(reranked, weights))


if __name__ == "__main__":
    main()
