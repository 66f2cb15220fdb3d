"""Numbers and dates also fill plots and form fields, which browsers read in one notation only."""

DECIMAL_SEPARATOR = "."
DATE_INPUT_FORMATS = ["%Y-%m-%d"]
DATETIME_INPUT_FORMATS = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M"]
