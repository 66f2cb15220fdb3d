from django.http import QueryDict


def ids_in(data: QueryDict, name: str) -> list[int]:
    """The row ids sent under a name. Anything else sent there names no row."""
    return [int(value) for value in data.getlist(name) if value.isdecimal() and len(value) < 19]
