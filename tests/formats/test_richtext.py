from foke_core.content.richtext import plain_text
from foke_core.formats.markup import from_markdown


def test_only_blocks_and_code_break_a_line():
    rich = "<p>An area is\nmeasured</p><pre>a = 1\nb = 2</pre><p>in<br>units</p>"
    assert plain_text(rich) == "An area is measured\na = 1\nb = 2\nin\nunits"


def test_a_no_break_space_after_a_hash_still_makes_a_heading():
    assert from_markdown("##\xa0Area") == "<h2>Area</h2>"
