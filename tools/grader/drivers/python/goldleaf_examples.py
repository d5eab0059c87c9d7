"""Writes the examples of each docstring in the given files to a file in doctests/, with no other text."""
import ast
import doctest
import os
import sys

DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def docstrings(node, name):
    yield name, ast.get_docstring(node) or ""
    for inner in statements_in(node) if isinstance(node, (ast.Module, ast.ClassDef)) else []:
        if isinstance(inner, DEFINITIONS):
            yield from docstrings(inner, f"{name}.{inner.name}")
        elif isinstance(inner, ast.Assign) and getattr(inner.targets[0], "id", None) == "__test__":
            for key, text in zip(getattr(inner.value, "keys", []), getattr(inner.value, "values", [])):
                if is_text(key) and is_text(text) and "/" not in key.value:
                    yield f"{name}.__test__.{key.value}", text.value


def statements_in(node):
    """Those under an `if`, a `try` or a `with` count too, unless they run only in the main script."""
    for inner in ast.iter_child_nodes(node):
        yield inner
        is_main = isinstance(inner, ast.If) and "'__main__'" in ast.dump(inner.test)
        if not isinstance(inner, DEFINITIONS) and not is_main:
            yield from statements_in(inner)


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


os.makedirs("doctests", exist_ok=True)
for path in sys.argv[1:]:
    module = path[: -len(".py")].replace("/", ".").replace(".__init__", "")
    with open(path, "rb") as source:
        tree = ast.parse(source.read(), path)
    for name, text in docstrings(tree, module):
        for number, example in enumerate(doctest.DocTestParser().get_examples(text)):
            with open(f"doctests/{name}.txt", "a", encoding="utf-8") as file:
                if number == 0:
                    file.write(f">>> import {module}; globals().update(vars({module}))\n")
                file.write(">>> " + example.source.rstrip("\n").replace("\n", "\n... ") + "\n" + example.want)
