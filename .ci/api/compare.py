"""Fails, and prints them, if promises of a released listing are missing from a current one.

Usage: compare.py RELEASED CURRENT
"""

import sys
from collections import defaultdict
from pathlib import Path


def read(path):
    with open(path) as file:
        for line in file.read().splitlines():
            promise, _, conditions = line.partition(" where ")
            yield line, promise, set(filter(None, conditions.split(" & ")))


released, current = list(read(sys.argv[1])), defaultdict(list)
if not released:
    sys.exit(f"{sys.argv[1]} is empty")
for line, promise, conditions in read(sys.argv[2]):
    current[promise].append((line, conditions))

broken = 0
for line, promise, conditions in released:
    # Asking less of the caller breaks nobody.
    if not any(now <= conditions for _, now in current[promise]):
        broken += 1
        print(f"- {line}", *(f"+ {now}" for now, _ in current[promise]), sep="\n")
print(f"{Path(sys.argv[1]).name}: {broken} of {len(released)} promises are broken")
sys.exit(1 if broken else 0)
