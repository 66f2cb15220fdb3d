from foke_lti.tutor import drafts, hints, prompts, replies, shared  # noqa: F401
