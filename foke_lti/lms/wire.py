"""The base of the models that read an LMS's JSON, which is loose about types and absence."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

_UNEXPANDED = re.compile(r"\$[A-Za-z]\w*(\.\w+)+(<.*>)?")


def _custom(values: dict[str, Any]) -> dict[str, str]:
    texts = {
        name: str(value).lower() if isinstance(value, bool) else _storable(str(value))
        for name, value in values.items()
        if value is not None
    }
    return {name: text for name, text in texts.items() if text and not _UNEXPANDED.fullmatch(text)}


def _storable(text: str) -> str:
    return text.replace("\0", "").strip()


Text = Annotated[str, AfterValidator(_storable)]
Id = Annotated[str, Field(min_length=1, max_length=255, pattern=r"^[^\x00]*$")]
WebUrl = Annotated[str, Field(pattern=r"^https?://[^\s\x00/]+[^\s\x00]*$")]
# PHP writes an empty object as [].
Custom = Annotated[dict[str, Any], BeforeValidator(lambda v: v or {}), AfterValidator(_custom)]


class Wire(BaseModel):
    """Ids may be numbers, and a null or empty field counts as left out."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _drop_absent(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {name: value for name, value in data.items() if value not in (None, "")}
        return {} if data == [] else data
