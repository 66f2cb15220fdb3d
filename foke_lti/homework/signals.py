from django.dispatch import Signal

# With `source` and `members` (ids), inside the transaction that passed their marks on.
pulled_work_marked = Signal()
