"""Spreadsheets of results and rubrics, as Moodle, Canvas and teachers save them."""
