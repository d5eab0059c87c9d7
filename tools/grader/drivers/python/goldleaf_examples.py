"""Writes the examples in these files' docstrings into doctests/, a file for each docstring, with no other text."""
import ast
import doctest
import os
import sys


def docstrings(node, name):
    yield name, ast.get_docstring(node) or ""
    for inner in node.body if isinstance(node, (ast.Module, ast.ClassDef)) else []:
        if isinstance(inner, (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
            yield from docstrings(inner, f"{name}.{inner.name}")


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
