from foke_lti.jobs.schedule import every
from foke_lti.learning.checkups import check_courses
from foke_lti.learning.completion import report_completion
from foke_lti.learning.explaining import make_outlook
from foke_lti.learning.overnight import replan_idle
from foke_lti.learning.placement import calibrate_check
from foke_lti.learning.sequencing import fit_sequencers
from foke_lti.learning.summaries import summarise_classes
from foke_lti.learning.support.training import train_all_support
from foke_lti.learning.tracing import trace_member

__all__ = ["calibrate_check", "make_outlook", "report_completion", "trace_member"]

every(seconds=3600)(replan_idle)
every(seconds=900)(summarise_classes)
every(seconds=600)(check_courses)
every(seconds=600)(fit_sequencers)
every(seconds=1800)(train_all_support)
