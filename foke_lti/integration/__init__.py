"""Where LMS and course meet: launches, the picker, rosters and uploads."""
