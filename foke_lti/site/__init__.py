"""Settings, URLs, Celery, base templates, commands and the admin's pages."""
