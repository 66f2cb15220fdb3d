"""gunicorn's settings, for `foke web`."""

wsgi_app = "foke_lti.site.wsgi"
# Threads, because an LMS fetches FOKE's keys while FOKE waits for its reply.
worker_class = "gthread"
# The processes share the loaded code, and one that dies is replaced at once.
preload_app = True
graceful_timeout = 3
control_socket_disable = True
loglevel = "warning"
