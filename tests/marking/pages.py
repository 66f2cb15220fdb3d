import lxml.html
from django.http import QueryDict


def page_of(markup):
    return lxml.html.fromstring(str(markup))


def sent(form, **changes):
    """What a browser would post for this form element, after these changes."""
    data = QueryDict(mutable=True)
    for name, value in form.form_values():
        data.appendlist(name, value.removeprefix("\n").replace("\n", "\r\n"))
    for name, value in changes.items():
        data[name.replace("__", "-")] = value
    return data
