from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from foke_lti.lms.dialects import DIALECTS, STANDARD
from foke_lti.lms.errors import Denied
from foke_lti.lms.models import Registration
from foke_lti.lms.transport import check_address


def lms_address(url: str) -> None:
    try:
        check_address(url)
    except Denied as error:
        raise forms.ValidationError(str(error)) from error


def searched_for(request: HttpRequest) -> str:
    words = request.POST.get("q") or request.GET.get("q", "")
    return " ".join(words.replace("\0", "").split())[:200]


class NewRegistration(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=200,
        help_text=gettext_lazy("For your own use, such as “Main campus”."),
    )
    product = forms.ChoiceField(
        label=gettext_lazy("Kind of LMS"),
        choices=[*((code, each.name) for code, each in DIALECTS.items()), ("", STANDARD.name)],
        initial="canvas",
        required=False,
    )


class Details(forms.ModelForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=200)
    client_id = forms.CharField(label=gettext_lazy("Client ID"), max_length=255)
    issuer = forms.CharField(
        label=gettext_lazy("Issuer"),
        max_length=255,
        help_text=gettext_lazy("Exactly as the LMS gives it. Moodle calls it the Platform ID."),
    )
    auth_url = forms.CharField(
        label=gettext_lazy("Authentication request URL"), validators=[lms_address]
    )
    token_url = forms.CharField(label=gettext_lazy("Access token URL"), validators=[lms_address])
    jwks_url = forms.CharField(label=gettext_lazy("Public key set URL"), validators=[lms_address])
    token_audience = forms.CharField(
        label=gettext_lazy("Token audience"),
        required=False,
        help_text=gettext_lazy("Only if the LMS names one that is not its access token URL."),
    )

    class Meta:
        model = Registration
        fields = [
            "name",
            "client_id",
            "issuer",
            "auth_url",
            "token_url",
            "jwks_url",
            "token_audience",
        ]
