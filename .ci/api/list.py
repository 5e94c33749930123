"""Prints a crate's public API from rustdoc's JSON, one promise a line.

Usage: list.py CRATE.json

Private paths and the names of arguments are left out, so moving code changes no line. What may not
grow, such as the variants of an exhaustive enum, shares one line, so that an addition changes it.
"""

import json
import sys

from signatures import Signatures

# These are unstable, so no program depends on them.
UNSTABLE_TRAITS = {"Freeze", "UnsafeUnpin", "StructuralPartialEq", "TrivialClone"}


class Api:
    def __init__(self, crate):
        self.index = crate["index"]
        self.show = Signatures(crate)
        self.listed = set()

    def items(self, ids):
        return [self.index[str(id)] for id in ids if str(id) in self.index]

    def crate(self, root):
        [root] = self.items([root])
        # The first pass finds out which of the crate's items a program can name.
        list(self.module(root["name"], root))
        self.show.nameable = self.listed
        return self.module(root["name"], root)

    def module(self, path, module):
        for item in self.items(module["inner"]["module"]["items"]):
            use = item["inner"].get("use")
            if item["name"] == "_manual":
                continue  # Only rustdoc sees it.
            if not use:
                yield from self.item(f"{path}::{item['name']}", item)
                continue
            targets = self.items([use["id"]])
            if use["is_glob"]:
                yield from self.module(path, targets[0])
            elif targets and not path.endswith("::prelude"):
                yield from self.item(f"{path}::{use['name']}", targets[0])
            else:
                yield f"{path}::{use['name']}: use"

    def item(self, path, item):
        self.listed.add(item["id"])
        [(kind, inner)] = item["inner"].items()
        show = self.show
        match kind:
            case "module":
                yield f"{path}: mod"
                yield from self.module(path, item)
            case "struct" | "enum" | "union":
                yield from self.data(path, kind, item, inner)
                yield from self.impls(path, inner["impls"])
            case "trait":
                yield from self.trait(path, inner)
            case "function":
                yield f"{path}: {show.function(inner)}"
            case "constant" | "assoc_const" | "static":
                yield f"{path}: {'static' if kind == 'static' else 'const'} {show.type(inner['type'])}"
            case "type_alias" | "assoc_type":
                bounds = f": {show.bounds(inner['bounds'])}" if inner.get("bounds") else ""
                value = f" = {show.type(inner['type'])}" if inner["type"] else ""
                yield f"{path}: type{show.params(inner)}{bounds}{value}{show.conditions(inner)}"
            case "macro" | "proc_macro" | "extern_crate":
                yield f"{path}: {kind}"
            case _:
                sys.exit(f"{path}: cannot list a {kind}")

    def data(self, path, kind, item, inner):
        if kind == "enum":
            members, is_partial = self.items(inner["variants"]), inner["has_stripped_variants"]
        else:
            members, is_partial = self.fields(inner.get("kind", {"plain": inner}))
        names = self.closed(item, members, is_partial)
        yield f"{path}: {kind}{self.show.params(inner)}{self.show.conditions(inner)}"
        if names:
            yield f"{path}: {names}"
        for member in members:
            yield from self.member(f"{path}::{member['name']}", member)

    def member(self, path, member):
        if variant := member["inner"].get("variant"):
            fields, is_partial = self.fields(variant["kind"])
            yield f"{path}: variant"
            if names := self.closed(member, fields, is_partial):
                yield f"{path}: {names}"
            for field in fields:
                yield from self.member(f"{path}::{field['name']}", field)
        else:
            yield f"{path}: field {self.show.type(member['inner']['struct_field'])}"

    def fields(self, shape):
        """The public fields, and whether there are others."""
        if isinstance(shape, str):
            return [], False
        [(kind, inner)] = shape.items()
        if kind == "tuple":
            return self.items(inner), None in inner
        return self.items(inner["fields"]), inner["has_stripped_fields"]

    def closed(self, item, members, is_partial):
        if not is_partial and "non_exhaustive" not in item["attrs"]:
            return f"exactly {{{', '.join(member['name'] for member in members)}}}"

    def trait(self, path, inner):
        show, members = self.show, self.items(inner["items"])
        supertraits = f": {show.bounds(inner['bounds'])}" if inner["bounds"] else ""
        unsafe = "unsafe " if inner["is_unsafe"] else ""
        yield f"{path}: {unsafe}trait{show.params(inner)}{supertraits}{show.conditions(inner)}"
        required = sorted(member["name"] for member in members if is_required(member))
        is_sealed = any(show.bound(bound).split("<")[0] == "_" for bound in inner["bounds"])
        if not is_sealed:
            yield f"{path}: requires {{{', '.join(required)}}}"
        if inner["is_dyn_compatible"]:
            yield f"{path}: dyn compatible"
        for member in members:
            yield from self.item(f"{path}::{member['name']}", member)
        yield from self.impls(path, inner["implementations"])

    def impls(self, path, ids):
        for item in self.items(ids):
            impl, show = item["inner"]["impl"], self.show
            trait, members = impl["trait"], self.items(impl["items"])
            if impl["blanket_impl"] or impl["is_negative"]:
                continue
            if trait and show.name(trait).split("::")[-1] in UNSTABLE_TRAITS:
                continue
            target, conditions = show.type(impl["for"]), show.conditions(impl)
            if trait:
                head = f"impl {show.path(trait)} for {target}"
                yield f"{path}: {head}{conditions}"
                for member in members:
                    if associated := member["inner"].get("assoc_type"):
                        yield f"{path}: {head} has {member['name']} = {show.type(associated['type'])}"
                continue
            for member in members:
                if function := member["inner"].get("function"):
                    yield f"{path}::{member['name']}: on {target} {show.function(function, impl)}"
                else:
                    yield from self.item(f"{path}::{member['name']}", member)


def is_required(member):
    [(kind, inner)] = member["inner"].items()
    return not inner[{"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]]


with open(sys.argv[1]) as file:
    crate = json.load(file)
print(*sorted(set(Api(crate).crate(crate["root"]))), sep="\n")
