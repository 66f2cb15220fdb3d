import os
from importlib import import_module

from django.conf import settings
from django.core.files.storage import storages
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foke_lti.site.settings")
application = get_wsgi_application()
# Otherwise each process's first visitor waits for these to load. The pages come last, to reuse
# the memory that making an S3 client leaves free.
storages["default"]
import_module(settings.ROOT_URLCONF)
