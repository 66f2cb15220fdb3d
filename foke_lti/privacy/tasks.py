from foke_lti.jobs.schedule import every
from foke_lti.privacy.retention import apply_periods

every(seconds=3600)(apply_periods)
