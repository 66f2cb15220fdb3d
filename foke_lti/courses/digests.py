import hashlib

from pydantic import BaseModel


def digest(value: BaseModel | str) -> str:
    """Tells whether a lesson, question or text is the one that is already stored."""
    text = value if isinstance(value, str) else value.model_dump_json(exclude_defaults=True)
    return hashlib.sha256(text.encode()).hexdigest()
