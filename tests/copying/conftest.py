from tests.integration.conftest import no_delayed_answers, room

__all__ = ["no_delayed_answers", "room"]
