import re
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_lti.integration.models import Connector
from foke_lti.lms.canvas.events import KEYS_URL
from foke_lti.lms.secrets import seal
from foke_lti.site.admin.forms import lms_address

_UNSEEN = forms.PasswordInput({"autocomplete": "off"})


class MoodleForm(forms.Form):
    secret = forms.CharField(label=gettext_lazy("Token"), max_length=500, widget=_UNSEEN)
    minutes = forms.IntegerField(
        label=gettext_lazy("Minutes between syncs"), min_value=1, max_value=1440
    )
    writes = forms.BooleanField(
        label=gettext_lazy("Let teachers send released marks back to assignments"), required=False
    )

    def __init__(self, data: Any, connector: Connector) -> None:
        initial = {**vars(connector), "minutes": round(connector.interval.total_seconds() / 60)}
        super().__init__(data, initial=initial)
        self.connector = connector
        if connector.sealed_secret:
            self.fields["secret"].required = False
            self.fields["secret"].help_text = _("Stored encrypted. Leave it empty to keep it.")

    def save(self) -> None:
        self.connector.interval = timedelta(minutes=self.cleaned_data["minutes"])
        self.connector.writes = self.cleaned_data["writes"]
        if secret := self.cleaned_data["secret"]:
            self.connector.sealed_secret = seal(secret)
            # Moodle's issuer is its own address.
            issuer = self.connector.registration.issuer
            self.connector.address = self.cleaned_data.get("address", issuer)
        self.connector.save()


class CanvasForm(MoodleForm):
    address = forms.CharField(
        label=gettext_lazy("Canvas's address"),
        help_text=gettext_lazy("Such as https://school.instructure.com"),
        validators=[lms_address],
    )
    client_id = forms.CharField(label=gettext_lazy("The API key's ID"), max_length=255)
    secret = forms.CharField(
        label=gettext_lazy("The API key's secret"), max_length=500, widget=_UNSEEN
    )
    event_keys_url = forms.CharField(
        label=gettext_lazy("Key set for Live Events"),
        help_text=format_lazy(
            gettext_lazy("Optional. For hosted Canvas it is {url}"), url=KEYS_URL
        ),
        validators=[lms_address],
        required=False,
    )
    field_order = ["address", "client_id", "secret", "minutes", "writes", "event_keys_url"]

    def clean_address(self) -> str:
        """People paste the address of whichever page they have open."""
        page = r"(/(accounts|courses|api|login|profile)\b.*|[?#].*)$"
        return re.sub(rf"(?<!/){page}|[?#].*", "", self.cleaned_data["address"]).rstrip("/")

    def clean(self) -> None:
        data, connector = self.cleaned_data, self.connector
        self.moved = any(data.get(n) != getattr(connector, n) for n in ("address", "client_id"))
        # A stored secret must never go to an address that it was not entered for.
        if self.moved and not data.get("secret") and not self.errors:
            self.add_error("secret", _("Enter the secret again when the address or ID changes."))

    def save(self) -> None:
        if self.moved:
            self.connector.sealed_refresh_token = self.connector.sealed_access_token = ""
        for name in ("address", "client_id", "event_keys_url"):
            setattr(self.connector, name, self.cleaned_data[name])
        super().save()
