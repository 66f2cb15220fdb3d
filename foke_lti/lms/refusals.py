"""Each reason for which a login or launch is turned down. docs/lti.md lists the codes."""

from django.utils.translation import gettext_lazy

from foke_lti.lms.errors import Refusal

AGAIN = gettext_lazy("Go back to your course and open the link again.")
ADMIN = gettext_lazy("Your LMS's administrator can mend this. Give them the code on this page.")
AGAIN_OR_ADMIN = gettext_lazy(
    "Go back to your course and open the link again. If this keeps happening, give your LMS's "
    "administrator the code here."
)

REASONS = {
    "registration-unknown": (gettext_lazy("FOKE does not know the LMS that sent you here."), ADMIN),
    "registration-incomplete": (
        gettext_lazy("FOKE's set-up for this LMS has not been finished."),
        ADMIN,
    ),
    "registration-off": (gettext_lazy("FOKE has been switched off for this LMS."), ADMIN),
    "not-a-launch": (
        gettext_lazy("This address works only when it is opened from a course."),
        AGAIN,
    ),
    "wrong-platform": (
        gettext_lazy("The LMS is not the one that was registered at this address."),
        ADMIN,
    ),
    "lms-error": (gettext_lazy("The LMS did not sign you in to FOKE."), AGAIN_OR_ADMIN),
    "state-invalid": (gettext_lazy("This sign-in did not begin at FOKE."), AGAIN),
    "launch-expired": (gettext_lazy("This sign-in is too old."), AGAIN_OR_ADMIN),
    "launch-reused": (
        gettext_lazy("This sign-in was already used, as happens when a page is reloaded."),
        AGAIN,
    ),
    "cookies-blocked": (
        gettext_lazy("Your browser did not keep the cookie that FOKE needs to sign you in."),
        gettext_lazy(
            "Allow cookies for this site, or use another browser, and open the link again."
        ),
    ),
    "keys-unreachable": (
        gettext_lazy("FOKE could not load the LMS's public keys."),
        AGAIN_OR_ADMIN,
    ),
    "key-unknown": (
        gettext_lazy("The sign-in was not signed with one of the LMS's keys."),
        AGAIN_OR_ADMIN,
    ),
    "token-invalid": (gettext_lazy("The LMS's sign-in message is not valid."), AGAIN_OR_ADMIN),
    "clock-skew": (
        gettext_lazy("The clocks of the LMS and FOKE differ by more than a minute."),
        ADMIN,
    ),
    "message-invalid": (gettext_lazy("The LMS's message lacks something that FOKE needs."), ADMIN),
    "no-course": (
        gettext_lazy("FOKE's links can be added only inside a course."),
        gettext_lazy("Open a course and add it there."),
    ),
}


def refuse(code: str, detail: str = "") -> Refusal:
    what_happened, who_mends = REASONS[code]
    status = {"registration-unknown": 404, "keys-unreachable": 502}.get(code, 400)
    return Refusal(code, f"{what_happened} {detail[:300]}".strip(), str(who_mends), status)
