"""A ranker for `ranker: {program: {script: shortest_first.py, interpreter: python3}}`."""

import json
import sys


def rank(lists: list[list[dict[str, str]]]) -> list[str]:
    words = dict.fromkeys(candidate["word"] for candidates in lists for candidate in candidates)
    return sorted(words, key=len)


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], "words": rank(request["lists"])}), flush=True)
