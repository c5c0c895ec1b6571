"""Both ends of the pipes between the server and the processes that it starts."""

import os
import subprocess
import sys
from typing import BinaryIO


def start_subprocess(module: str, argument: str) -> subprocess.Popen[bytes]:
    """In a session of its own, so that Ctrl-C reaches the server alone, which then ends it."""
    command = [sys.executable, "-P", "-m", f"newsloom.web.{module}", argument]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)


def pipe_to_server() -> BinaryIO:
    """Standard output, kept for the caller: what a library prints goes to standard error."""
    line = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return line
