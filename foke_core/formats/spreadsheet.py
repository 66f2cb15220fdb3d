"""CSV for people to open in a spreadsheet, where no text may run as a formula."""

import csv
import io
import re
from collections.abc import Iterable

FORMULA = r"'*\s*[=+\-@]"
_is_formula = re.compile(FORMULA).match


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    output = io.StringIO()
    output.write("\ufeff")  # or Excel would not take it for UTF-8
    csv.writer(output, quoting=csv.QUOTE_ALL).writerows(
        [f"'{cell}" if isinstance(cell, str) and _is_formula(cell) else cell for cell in row]
        for row in rows
    )
    return output.getvalue()
