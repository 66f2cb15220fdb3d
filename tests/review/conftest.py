from tests.map.conftest import teacher

__all__ = ["teacher"]
