"""Cards that move ships along the flight track."""

from itertools import accumulate

from referee.games import Result, players_with
from referee.games.galaxy_trucker.terms import ByPlayer, InForce, rule_of
from referee.rules import D6, Count, Trace, checker


@checker(cites="human-delay")
def human_delay(trace: Trace, humans: Count) -> Result:
    days = trace.multiply("humans_delay", humans, "days_per_human")
    trace.verdict("lose_days", days=days)
    return {"days": days}


@checker(cites="double-open-space")
def double_open_space(trace: Trace, engines: Count, in_force: InForce = ()) -> Result:
    spaces = trace.multiply("open_space", engines, "open_space_factor")
    trace.assume("in_force")
    for card in dict.fromkeys(in_force):
        if card in ("defective_connectors", "metal_fatigue", "somersault"):
            trace.step(f"open_space_{card}", rule_of(card))
    if not engines:
        trace.step("no_engines")
        trace.caveat("strength_from_base")
    trace.verdict("advance" if engines else "stranded", spaces=spaces)
    return {"spaces": spaces}


@checker(cites="guess-die")
def guess_die(trace: Trace, die: D6, guess: D6) -> Result:
    if guess != die:
        trace.verdict("guessed_wrong", die=die, guess=guess)
        return {"days": die, "credits": 0}
    credits = trace.number("right_guess_credits")
    trace.verdict("guessed_right", guess=guess, credits=credits)
    return {"days": 0, "credits": credits}


@checker(cites="biggest-payer")
def biggest_payer(trace: Trace, payments: ByPlayer) -> Result:
    trace.caveat("biggest_payer_card")
    if not max(payments):
        trace.silent("nobody_paid")
    players, days = players_with(max(payments), payments), trace.number("biggest_payer_days")
    saying = "payers_delayed" if len(players) > 1 else "payer_delayed"
    trace.verdict(saying, players=players, paid=max(payments), days=days)
    return {"players": players, "days": days}


@checker(cites="close-ranks")
def close_ranks(trace: Trace, gaps: ByPlayer) -> Result:
    gained = list(accumulate(gaps))
    trace.verdict("ranks_closed", gained=gained)
    return {"gained": [0, *gained]}
