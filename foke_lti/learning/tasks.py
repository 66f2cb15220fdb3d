from foke_lti.learning.completion import report_completion
from foke_lti.learning.tracing import trace_member

__all__ = ["report_completion", "trace_member"]
