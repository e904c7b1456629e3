"""Makes the forum's tables and users: prepare.py ADDRESS PASSWORD BOT MEMBER…"""

import sys

import django
from django.core.management import call_command


def prepare(address, password, bot, *members):
    django.setup()
    call_command("migrate", verbosity=0, skip_checks=True)

    from django.contrib.auth import get_user_model
    from misago.acl.models import Role
    from misago.conf.models import Setting
    from misago.users.avatars import dynamic

    # The usual avatars are fetched from Gravatar.
    for name, value in {"default_avatar": "dynamic", "forum_address": address}.items():
        Setting.objects.filter(setting=name).update(dry_value=value)
    for name in (bot, *members):
        user = get_user_model().objects.create_user(name, f"{name}@example.org", password)
        dynamic.set_avatar(user)
        if name == bot:
            user.roles.add(Role.objects.get(name="Moderator"))
            user.update_acl_key()
        user.save()


if __name__ == "__main__":
    prepare(*sys.argv[1:])
