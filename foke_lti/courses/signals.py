from django.dispatch import Signal

# Sent with `course` when its concepts, tags or what is open to students have changed.
course_changed = Signal()
# Sent with `course` when its question vectors have been dropped, to be made by another encoder.
encoder_changed = Signal()
# Sent with `teacher` and `on` when they have switched the LLM off or on in their course.
ai_switched = Signal()
