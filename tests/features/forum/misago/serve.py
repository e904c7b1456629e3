"""Makes the forum's tables and users, and serves it: serve.py PORT PASSWORD BOT MEMBER…"""

import gc
import sys

from django.core.management import call_command
from django.core.servers.basehttp import run
from django.core.wsgi import get_wsgi_application


def prepare(address, password, bot, *members):
    call_command("migrate", verbosity=0, skip_checks=True)

    from django.contrib.auth import get_user_model
    from misago.acl.models import Role
    from misago.conf.models import Setting
    from misago.users.avatars import dynamic

    # The usual avatars are fetched from Gravatar.
    for name, value in {"default_avatar": "dynamic", "forum_address": address}.items():
        Setting.objects.filter(setting=name).update(dry_value=value)
    # Otherwise a member must wait three seconds between posts.
    no_wait = {"misago.threads.permissions.threads": {"can_omit_flood_protection": 1}}
    regular = Role.objects.create(name="Regular", permissions=no_wait)
    for name in (bot, *members):
        user = get_user_model().objects.create_user(name, f"{name}@example.org", password)
        dynamic.set_avatar(user)
        user.roles.add(Role.objects.get(name="Moderator") if name == bot else regular)
        user.update_acl_key()
        user.save()


def serve(port, *accounts):
    gc.disable()  # Migrations make many classes, and collecting them is slow.
    forum = get_wsgi_application()
    prepare(f"http://127.0.0.1:{port}", *accounts)
    gc.collect()
    gc.freeze()
    gc.enable()
    run("127.0.0.1", int(port), forum)


if __name__ == "__main__":
    serve(*sys.argv[1:])
