"""A child process that converts a map file. Its input is a line of JSON, and then the file."""

import json
import sys
from dataclasses import fields

from app.i18n import Message
from app.kit.map_files import Choices
from app.kit.map_files.convert import convert
from app.server.subprocesses import lower_priority

if __name__ == "__main__":
    lower_priority()
    choices = Choices(**json.loads(sys.stdin.buffer.readline()))
    result = convert(sys.stdin.buffer.read(), choices)
    output = {each.name: getattr(result, each.name) for each in fields(result)}
    json.dump(output, sys.stdout, default=Message.to_data)
