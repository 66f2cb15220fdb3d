"""Every language's catalogue is whole, safe to put into pages, and the one that is compiled."""

import re
import shutil
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import formats, translation

from tests.support.untranslated import bare_text

ROOT = Path(__file__).parents[2]
LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
IN_ENGLISH = {"sandbox", "api"}


def catalogue(language, root=ROOT):
    return root / "foke_lti/locale" / language / "LC_MESSAGES/django.po"


def texts(entries):
    return {(e.msgctxt, e.msgid): e.msgstr or dict(e.msgstr_plural) for e in entries}


def marks(text):
    placeholders = re.findall(r"%\(\w+\)[\d.]*\w|%%|\{[\w:.%,!]*\}|<[^>]+>", text)
    return set(placeholders), text.count('"')


def test_templates_hold_no_bare_text():
    pages = ROOT.glob("foke_lti/*/templates/**/*.html")
    ours = [page for page in pages if page.relative_to(ROOT).parts[1] not in IN_ENGLISH]
    assert len(ours) > 100
    assert {page.name: bare for page in ours if (bare := bare_text(page.read_text()))} == {}
    assert bare_text('<p title="Why">{% translate "So" %} it is</p>') == ["it is", "Why"]


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")
def test_every_message_is_translated(tmp_path, monkeypatch, settings):
    for package in ("foke_core", "foke_lti"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=lambda *_: ["__pycache__"])
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / "foke_lti/locale"]
    call_command("makemessages", locale=LANGUAGES, verbosity=0)
    for language in LANGUAGES:
        entries = polib.pofile(catalogue(language, tmp_path))
        assert [each.msgid for each in entries if not each.translated()] == [], "make messages"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_keeps_its_placeholders_and_markup(language):
    entries = polib.pofile(catalogue(language))
    for entry in entries:
        given = [entry.msgid, entry.msgid_plural]
        for english, own in zip(
            given, entry.msgstr_plural.values() or [entry.msgstr], strict=False
        ):
            assert marks(own) == marks(english), english
    assert texts(polib.mofile(catalogue(language).with_suffix(".mo"))) == texts(entries)


@pytest.mark.parametrize("language", LANGUAGES)
def test_numbers_and_dates_stay_readable_to_plots_and_form_fields(language):
    with translation.override(language):
        assert formats.localize(1234.5) == "1234.5"
        assert formats.get_format("DATE_INPUT_FORMATS")[0] == "%Y-%m-%d"
