"""The learning engine: typed values in, typed values out. It knows no Django, LMS or database."""
