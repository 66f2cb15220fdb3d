"""A Moodle question bank with one picture in it."""

from base64 import b64encode
from io import BytesIO

from PIL import Image

_file = BytesIO()
Image.new("RGB", (40, 40), "red").save(_file, "PNG")
PICTURE = _file.getvalue()
BANK = f"""<quiz><question type="shortanswer"><name><text>Colour</text></name>
<questiontext format="html">
<text><![CDATA[<p>Name this colour. <img src="@@PLUGINFILE@@/a.png" alt="A square"></p>]]></text>
<file name="a.png" path="/" encoding="base64">{b64encode(PICTURE).decode()}</file>
</questiontext><answer fraction="100"><text>red</text></answer></question></quiz>""".encode()
