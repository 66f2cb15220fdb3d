"""The Django site: it stores things, talks to LMSs, serves pages and runs the engine in Celery."""
