"""Small files in each format, and ways to build more."""

import csv
import io
import zipfile

import openpyxl
import pptx
from PIL import Image
from pptx.util import Inches

from foke_core.formats.reading import read_file

LESSON = """# Fractions

A half is $\\frac{1}{2}$, and a pie costs $5 or $10.

## Adding

**Example**

Add two thirds and a sixth.

[Watch it done](https://youtu.be/abc123)
"""

BANK = """<quiz>
<question type="multichoice"><name><text>Sum</text></name><idnumber>quarters</idnumber>
  <questiontext format="html"><text>What is 1/2 + 1/4?</text></questiontext><single>true</single>
  <answer fraction="100"><text>3/4</text></answer><answer fraction="0"><text>2/6</text></answer>
</question>
<question type="numerical"><name><text>Solve</text></name>
  <questiontext format="html"><text>Solve x + 5 = 3.</text></questiontext>
  <answer fraction="100"><text>-2</text><tolerance>0</tolerance></answer>
</question>
<question type="essay"><name><text>Why</text></name>
  <questiontext format="html"><text>Why does that work?</text></questiontext>
</question>
</quiz>"""

_WHO = ["Last name", "First name", "Email address", "Status", "Started", "Completed", "Grade/4.00"]
_ONE = ["Un", "Léa", "one@example.edu", "Finished", "3 May 2026 9:00 AM", "3 May 2026 9:10 AM", ""]
_TWO = ["Two", "Kim", "two@example.edu", "Finished", "3 May 2026 1:00 PM", "3 May 2026 1:20 PM", ""]
_BUSY = ["Two", "Kim", "two@example.edu", "In progress", "14 May 2026 1:00 PM", "-", "-"]

GRADES = [
    [*_WHO, "Q. 1 /1.00", "Q. 2 /1.00", "Q. 3 /2.00"],
    [*_ONE, "1.00", "1.00", "1.50"],
    [*_TWO, "0.00", "-", "Requires grading"],
    [*_BUSY, "-", "-", "-"],
    ["Overall average", "", "", "", "", "", "3.50", "0.50", "0.50", "1.50"],
]
RESPONSES = [
    [*_WHO, *(f"{kind} {n}" for n in (1, 2, 3) for kind in ("Question", "Response"))],
    [*_ONE, "What is 1/2 + 1/4?   : 3/4; 2/6", "3/4", "Solve x + 5 = 3.", "'-2"]
    + ["Why does that work?", "It is a balance."],
    [*_TWO, "What is 1/2 + 1/4?   : 2/6; 3/4", "2/6", "Solve x + 5 = 3.", "-"]
    + ["Why does that work?", "No idea."],
]
MOODLE_GRADEBOOK = [
    ["First name", "Last name", "Email address", "Assignment: Lab (Real)"]
    + ["Assignment: Lab (Feedback)", "External tool: My path (Real)", "Course total (Real)"],
    ["Léa", "Un", "one@example.edu", "17.50", "Good.", "80.00", "97.50"],
    ["Kim", "Two", "two@example.edu", "-", "", "10.00", "10.00"],
]
CANVAS_GRADEBOOK = [
    ["Student", "ID", "SIS Login ID", "Section", "Lab (11)", "Survey (12)", "Current Score"],
    ["", "", "", "", "Manual Posting", "", ""],
    ["    Points Possible", "", "", "", "20.00", "0.00", "(read only)"],
    ["Un, Léa", "501", "lun", "A", "17.50", "0.00", "87.50"],
    ["Two, Kim", "502", "ktwo", "A", "EX", "", ""],
]
ANALYSIS = [
    ["name", "id", "submitted", "attempt", "7: What is 1/2 + 1/4?", "2.0"]
    + ["8: Why does that work?", "2.0", "n correct", "n incorrect"],
    ["Léa Un", "501", "2026-05-23 09:10:00 UTC", "1", "3/4", "2.0", "Balance.", "0.0", "2", "0"],
    ["Kim Two", "502", "2026-05-23 13:20:00 UTC", "1", "2/6", "0.0", "Hm.", "0.0", "1", "1"],
    ["Kim Two", "502", "2026-05-24 13:20:00 UTC", "2", "", "0.0", "Scales.", "1.5", "1", "1"],
]
PLAIN = [
    ["student", "question", "score"],
    ["one@example.edu", "quarters", "1"],
    ["two@example.edu", "quarters", "0.25"],
    ["two@example.edu", "quarters", "0.75"],
]
RUBRIC = [
    ["Rubric Name", "Criteria Name", "Criteria Description"]
    + ["Rating Name", "Rating Description", "Rating Points"] * 2,
    ["Lab", "Units", "Every number has one", "All", "", "2.5", "None", "", "0"],
    ["Lab", "Method", "", "Sound", "Could be repeated", "5"],
]
TABLES = [GRADES, RESPONSES, MOODLE_GRADEBOOK, CANVAS_GRADEBOOK, ANALYSIS, PLAIN, RUBRIC]


def new_quiz(*rows):
    """New Quizzes' Student Analysis, from each student's two answers, marks and states."""
    asked = [
        ["ItemID", "ItemType", text, "EarnedPoints", "Status"]
        for text in ("What is 1/2 + 1/4?", "Why?")
    ]
    lines = [["Name", "ID", "Submitted", "Attempt", *asked[0], *asked[1], "PointsPossible"]]
    for id, (first, second) in enumerate(rows, 501):
        who = [f"Student {id}", str(id), "2026-05-23 09:10:00 UTC", "1"]
        lines.append([*who, "7", "choice", *first, "8", "essay", *second, "5"])
    return lines


def as_csv(rows, separator=",", encoding="utf-8", line_end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return _saved(book.save)


def as_zip(files):
    def write(stream):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, data in files.items():
                archive.writestr(path, data)

    return _saved(write)


def replaced(rows, old, new):
    return [[cell.replace(old, new) for cell in row] for row in rows]


def report_of(rows):
    (report,) = read_file("Quiz-grades.csv", as_csv(rows)).reports
    return report


def picture():
    return _saved(lambda stream: Image.new("RGB", (40, 30), "teal").save(stream, "PNG"))


def slides():
    deck = pptx.Presentation()
    for title in ["Loops", "Answers", "While"]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = f"About {title} <b>\nSecond point"
    deck.slides[1].element.set("show", "0")
    slide.notes_slide.notes_text_frame.text = "Private note"
    code = slide.shapes.add_textbox(0, Inches(5), Inches(4), Inches(1)).text_frame
    code.text = "while n:\n    n -= 1"
    for paragraph in code.paragraphs:
        paragraph.runs[0].font.name = "Courier New"
    slide.shapes.add_picture(io.BytesIO(picture()), 0, Inches(6), width=Inches(3))
    return _saved(deck.save)


def word():
    paragraphs = [
        ("Heading1", "Cells"),
        ("", "They divide."),
        ("Heading2", "Mitosis"),
        ("", "Two."),
    ]
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'
        for style, text in paragraphs
    )
    names = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    return as_zip(
        {"word/document.xml": f"<w:document {names}><w:body>{body}</w:body></w:document>"}
    )


def pdf(pages):
    """Each page is a list of lines: font, size, x, y and text."""
    fonts = "".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{name} >> "
        for name in ("Helvetica", "Courier")
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>",
    ]
    for lines in pages:
        drawn = "".join(f"BT /{f} {s} Tf {x} {y} Td ({text}) Tj ET\n" for f, s, x, y, text in lines)
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {len(objects) + 2} 0 R"
            f" /Resources << /Font << {fonts} >> >> >>",
            f"<< /Length {len(drawn)} >>\nstream\n{drawn}endstream",
        ]
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n".encode()


def _saved(save):
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()
