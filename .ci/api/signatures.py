"""Writes the types and signatures of rustdoc's JSON much as Rust does."""

# docs/compatibility.md lets the type arguments of these change.
OPAQUE_ARGUMENTS = {"First", "All"}


class Signatures:
    def __init__(self, crate):
        self.paths = crate["paths"]
        self.nameable = set()

    def is_hidden(self, path):
        known = self.paths.get(str(path["id"]))
        return not known or known["crate_id"] == 0 and path["id"] not in self.nameable

    def name(self, path):
        """Only as much of a path as stays put when private modules are rearranged."""
        if self.is_hidden(path):
            return "_"
        known = self.paths[str(path["id"])]
        if known["crate_id"] == 0:
            return known["path"][-1]
        crate, *modules, name = known["path"]
        if crate not in ("core", "alloc", "std"):
            return f"{crate}::{name}"
        return f"{modules[0]}::{name}" if name in ("Error", "Result", "Write", "Iter") else name

    def path(self, path):
        name = self.name(path)
        return f"{name}<..>" if name in OPAQUE_ARGUMENTS else name + self.arguments(path["args"])

    def arguments(self, arguments):
        if not arguments:
            return ""
        if call := arguments.get("parenthesized"):
            return self.call([self.type(it) for it in call["inputs"]], call["output"])
        angled = arguments["angle_bracketed"]
        parts = [self.term(it) for it in angled["args"]]
        for constraint in angled["constraints"]:
            [(kind, value)] = constraint["binding"].items()
            value = f" = {self.term(value)}" if kind == "equality" else f": {self.bounds(value)}"
            parts.append(constraint["name"] + self.arguments(constraint["args"]) + value)
        return angle(parts)

    def term(self, term):
        [(kind, value)] = term.items()
        return self.type(value) if kind == "type" else value if kind == "lifetime" else value["expr"]

    def call(self, inputs, output):
        return f"({', '.join(inputs)})" + (f" -> {self.type(output)}" if output else "")

    def type(self, type):
        [(kind, it)] = type.items()
        match kind:
            case "resolved_path":
                return self.path(it)
            case "generic" | "primitive":
                return it
            case "tuple":
                return f"({', '.join(map(self.type, it))}{',' * (len(it) == 1)})"
            case "slice":
                return f"[{self.type(it)}]"
            case "array":
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "borrowed_ref":
                lifetime = f"{it['lifetime']} " if it["lifetime"] else ""
                return f"&{lifetime}{'mut ' * it['is_mutable']}{self.type(it['type'])}"
            case "raw_pointer":
                return f"*{'mut' if it['is_mutable'] else 'const'} {self.type(it['type'])}"
            case "impl_trait":
                return f"impl {self.bounds(it)}"
            case "dyn_trait":
                traits = sorted(self.path(trait["trait"]) for trait in it["traits"])
                return f"dyn {' + '.join(traits + [it['lifetime']] * bool(it['lifetime']))}"
            case "function_pointer":
                inputs = [self.type(type) for _, type in it["sig"]["inputs"]]
                return "fn" + self.call(inputs, it["sig"]["output"])
            case "qualified_path":
                name = "_" if it["trait"] and self.is_hidden(it["trait"]) else it["name"]
                return f"{self.type(it['self_type'])}::{name}{self.arguments(it['args'])}"
        raise ValueError(f"cannot show a type of the kind {kind}")

    def bound(self, bound):
        [(kind, it)] = bound.items()
        if kind == "trait_bound":
            return "?" * (it["modifier"] == "maybe") + self.path(it["trait"])
        return it if kind == "outlives" else "use" + angle(sorted(name for arg in it for name in arg.values()))

    def bounds(self, bounds):
        return " + ".join(sorted(map(self.bound, bounds)))

    def params(self, item):
        parts = []
        for param in item["generics"]["params"]:
            [(kind, it)] = param["kind"].items()
            if not it.get("is_synthetic"):
                default = it.get("default")
                default = self.type(default) if default and kind == "type" else default
                parts.append(param["name"] + (f" = {default}" if default else ""))
        return angle(parts)

    def conditions(self, *items):
        """What `items` ask of their parameters, one bound at a time, with `Sized` spelled out."""
        found = set()
        for generics in (item["generics"] for item in items):
            for param in generics["params"]:
                [(kind, it)] = param["kind"].items()
                if kind == "type" and not it["is_synthetic"]:
                    found |= {(param["name"], it) for it in ["Sized", *map(self.bound, it["bounds"])]}
                found |= {(param["name"], lifetime) for lifetime in it.get("outlives", [])}
            for predicate in generics["where_predicates"]:
                [(kind, it)] = predicate.items()
                if kind == "bound_predicate" and "pin_project_lite::" in self.type(it["type"]):
                    # Which fields are pinned is out of sight, so assume that all are.
                    types = [param for param in generics["params"] if "type" in param["kind"]]
                    found |= {(param["name"], "Unpin") for param in types}
                elif kind == "bound_predicate":
                    found |= {(self.type(it["type"]), self.bound(bound)) for bound in it["bounds"]}
                elif kind == "lifetime_predicate":
                    found |= {(it["lifetime"], lifetime) for lifetime in it["outlives"]}
                else:
                    found.add((self.type(it["lhs"]), f"= {self.term(it['rhs'])}"))
        unsized = {name for name, bound in found if bound == "?Sized"}
        found -= {(name, bound) for name in unsized for bound in ("Sized", "?Sized")}
        return " where " + " & ".join(sorted(map(": ".join, found))) if found else ""

    def function(self, function, *enclosing):
        header, signature = function["header"], function["sig"]
        words = "".join(f"{word} " for word in ("const", "unsafe") if header[f"is_{word}"])
        inputs = ["self: " * (name == "self") + self.type(type) for name, type in signature["inputs"]]
        call = self.call(inputs, signature["output"])
        if header["is_async"]:
            output = self.type(signature["output"] or {"tuple": []})
            call = f"{self.call(inputs, None)} -> impl Future<Output = {output}>"
        return f"{words}fn{self.params(function)}{call}{self.conditions(function, *enclosing)}"


def angle(parts):
    return f"<{', '.join(parts)}>" if parts else ""
