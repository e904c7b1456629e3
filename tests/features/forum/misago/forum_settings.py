"""Django settings for Misago on loopback. They are read in Misago's own environment."""

import json
import os

from devproject import settings as _sample

globals().update({name: value for name, value in vars(_sample).items() if name.isupper()})

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.postgresql",
        "CONN_MAX_AGE": None,
        **json.loads(os.environ["FORUM_DATABASE"]),
    }
}
MEDIA_ROOT = os.environ["FORUM_MEDIA"]
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
ALLOWED_HOSTS = ["127.0.0.1"]
CELERY_BROKER_URL = "memory://"
MIDDLEWARE = [each for each in _sample.MIDDLEWARE if "debug_toolbar" not in each]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
