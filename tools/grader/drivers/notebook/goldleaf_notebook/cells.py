"""Reads a notebook's file. `cellsOfNotebook` in src/languages/notebooks.ts must number the cells alike."""
import json
import os


def code_cells(path):
    """
    Returns the number, source and metadata of each code cell. Plain Python that is saved as a notebook is
    one cell.
    """
    with open(path, "rb") as file:
        data = file.read()
    text = data.decode(json.detect_encoding(data), "replace")
    if not text.lstrip().startswith("{"):
        return [(1, text, {})]
    try:
        notebook = json.loads(text)
        # Version 3 of the format has worksheets, and calls a cell's code its `input`.
        cells = [cell for sheet in notebook.get("worksheets", [notebook]) for cell in sheet["cells"]]
        return [
            (number, "".join(cell.get("source") or cell.get("input") or ""), cell.get("metadata") or {})
            for number, cell in enumerate(cells, 1)
            if cell.get("cell_type") == "code"
        ]
    except (ValueError, KeyError, TypeError, AttributeError):
        name = os.path.basename(path)
        raise ImportError(f"the notebook is damaged; open {name} in Jupyter and save it again") from None
