"""Where the points of a weekly plot go, in the units of its viewBox."""

from foke_lti.learning.overall import Week

LEFT, WIDTH, BOTTOM, HEIGHT = 66, 270, 175, 160
RULES = [(share, BOTTOM - round(HEIGHT * share)) for share in (0, 0.25, 0.5, 0.75, 1)]


def points(weeks: list[Week], shares: list[float]) -> list[dict[str, object]]:
    step = WIDTH / max(1, len(weeks) - 1)
    return [
        {
            "x": round(LEFT + step * n),
            "y": round(BOTTOM - HEIGHT * share),
            "share": share,
            # Every other one if they would touch, ending with the last.
            "date": week.end if len(weeks) < 6 or (len(weeks) - n) % 2 else None,
        }
        for n, (week, share) in enumerate(zip(weeks, shares, strict=True))
    ]
