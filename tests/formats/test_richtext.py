from foke_core.content.richtext import plain_text


def test_only_blocks_and_code_break_a_line():
    rich = "<p>An area is\nmeasured</p><pre>a = 1\nb = 2</pre><p>in<br>units</p>"
    assert plain_text(rich) == "An area is measured\na = 1\nb = 2\nin\nunits"
