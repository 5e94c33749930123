"""Fails if sibling modules import one another in a circle.

Usage: import_circles.py LIB.rs...

A module depends on a sibling if any file under it names anything under that sibling, also by way of
a re-export. Comments and `#[cfg(test)]` modules do not count.
"""

import argparse
import re
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

IGNORED = re.compile(
    r"""
    //[^\n]* | /\*.*?\*/                              # comments
    | \bb?r(\#*)".*?"\1 | "(?:\\.|[^"\\])*"           # strings
    | '(?:\\.[^']*|[^'\\])'                           # characters
    | pub\(in\ [^)]*\)
    | \$crate::__private(?:::\w+)*                    # expands in the user's crate
    """,
    re.DOTALL | re.VERBOSE,
)
MODULE = re.compile(r"(#\[cfg\(test\)\]\s*)?(?:pub\S*\s+)?\bmod (\w+)\s*([;{])")
USE = re.compile(r"\buse\s+([^;<]+);")
PATH = re.compile(r"(?<![\w:.])\w+(?:::\w+)*")


class Module:
    def __init__(self, folder, file, code, parent=None):
        self.folder, self.file, self.parent = folder, file, parent
        self.lineage = [*(parent.lineage if parent else []), self]
        self.children, self.imports, self.globs = {}, {}, []
        code = self.take_children(code)
        self.paths = [path.split("::") for path in PATH.findall(USE.sub("", code))]
        for tree in USE.findall(code):
            for path, name in flatten(re.findall(r"\w+|[{},*]", tree), []):
                self.paths.append(path)
                if name == "*":
                    self.globs.append(path)
                else:
                    self.imports.setdefault(name, []).append(path)

    @classmethod
    def read(cls, folder, file, parent=None):
        return cls(folder, file, IGNORED.sub(" ", file.read_text()), parent)

    def take_children(self, code):
        while found := MODULE.search(code):
            is_test, name, opener = found.groups()
            folder = self.folder / name
            end = found.end() if opener == ";" else closing_brace(code, found.end())
            if not is_test and opener == "{":
                self.children[name] = Module(folder, self.file, code[found.end() : end - 1], self)
            elif not is_test:
                file = folder / "mod.rs" if (folder / "mod.rs").exists() else folder.with_suffix(".rs")
                self.children[name] = Module.read(folder, file, self)
            code = code[: found.start()] + code[end:]
        return code

    def walk(self):
        yield self
        for child in self.children.values():
            yield from child.walk()

    def follow(self, path, reached, seen=frozenset()):
        """Adds each module on the way to `reached`, and returns the one that `path` names, if any."""
        module = self
        for index, name in enumerate(path):
            module = module.look_up(name, index < len(path) - 1, reached, seen)
            if not module:
                return None
            reached.add(module)
        return module

    def look_up(self, name, must_be_module, reached, seen):
        keywords = {"crate": self.lineage[0], "super": self.parent, "self": self}
        child = keywords.get(name) or self.children.get(name)
        if (self, name) in seen or child and must_be_module:
            return child
        seen |= {(self, name)}
        # One name can be both a module and a function that is imported from it.
        found = [self.follow(path, reached, seen) for path in self.imports.get(name, [])]
        if not child and not found:
            sources = filter(None, (self.follow(path, set(), seen) for path in self.globs))
            found = [source.look_up(name, must_be_module, reached, seen) for source in sources]
        return child or next(filter(None, found), None)


def flatten(tokens, prefix):
    """Takes one `use` tree from the front of `tokens`. Yields each path, and the name it gets."""
    path, alias = list(prefix), None
    while tokens and tokens[0] not in ",}":
        token = tokens.pop(0)
        if token == "{":
            while tokens[0] != "}":
                yield from flatten(tokens, path)
                if tokens[0] == ",":
                    tokens.pop(0)
            tokens.pop(0)
            return
        if token in ("as", "*"):
            alias = tokens.pop(0) if token == "as" else token
        elif token != "self" or not path:
            path.append(token)
    yield path, alias or path[-1]


def closing_brace(code, start):
    depth = 1
    for brace in re.compile("[{}]").finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end()


def circles(root):
    """Yields a folder and the steps of one circle in it, for each folder that has any."""
    needs = {module: {} for module in root.walk()}
    for module in root.walk():
        for path in module.paths:
            reached = set()
            module.follow(path, reached)
            for target in reached:
                pairs = zip(module.lineage, target.lineage)
                if siblings := next(((a, b) for a, b in pairs if a is not b), None):
                    needs[siblings[0]].setdefault(siblings[1], f"{module.file} names {'::'.join(path)}")
    for module in root.walk():
        try:
            TopologicalSorter({child: needs[child] for child in module.children.values()}).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            pairs = zip(circle, circle[1:])
            yield module.folder, [f"{a.folder.name} -> {b.folder.name}: {needs[a][b]}" for a, b in pairs]


parser = argparse.ArgumentParser()
parser.add_argument("roots", nargs="+", type=Path)
arguments = parser.parse_args()

status = 0
for file in arguments.roots:
    for folder, steps in circles(Module.read(file.parent, file)):
        print(f"import circle in {folder}", *steps, sep="\n    ")
        status = 1
sys.exit(status)
