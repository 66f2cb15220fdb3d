from foke_lti.tutor import prompts, replies  # noqa: F401
