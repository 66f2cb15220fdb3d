from django.http import HttpRequest, QueryDict

from foke_lti.courses.models import Visit


def ids_in(data: QueryDict, name: str) -> list[int]:
    """The row ids sent under a name. Anything else sent there names no row."""
    return [int(value) for value in data.getlist(name) if value.isdecimal() and len(value) < 19]


def back_to(request: HttpRequest, visit: Visit) -> str:
    """The page that a form was sent from, if it names one of this visit."""
    address = request.POST.get("back", "")
    return address if address.startswith(visit.root) and address.isprintable() else visit.root
