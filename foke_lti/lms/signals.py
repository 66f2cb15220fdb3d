from django.dispatch import Signal

# Sent with `delivery`, inside the transaction that records a mark edited in the LMS's gradebook.
# `delivery.lms_score` is the mark from 0 to 1 (more with extra credit), or None if it was cleared.
changed_in_lms = Signal()
