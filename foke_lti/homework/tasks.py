from foke_lti.homework.feedback import write_feedback

__all__ = ["write_feedback"]
