from foke_core.tracing.mastery import advance


def trace(observations, now=None):
    """Mastery from one or more answers on one concept, `now` or at the last of them."""
    answers = list(observations)
    (state,) = advance({}, answers).values()
    return state.at(now or answers[-1].at)
