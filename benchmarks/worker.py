"""A fresh Python process that makes the calls it is sent, and says how long each took.

It imports nothing but what the function needs, so that its first call is a fair cold start.
"""

import json
import sys
from pkgutil import resolve_name
from time import perf_counter


def serve(name: str, *unneeded: str) -> None:
    sys.modules.update(dict.fromkeys(unneeded))
    replies, sys.stdout = sys.stdout, sys.stderr
    job = resolve_name(name)
    for line in sys.stdin:
        arguments = json.loads(line)
        start = perf_counter()
        job(**arguments)
        print(perf_counter() - start, file=replies, flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
