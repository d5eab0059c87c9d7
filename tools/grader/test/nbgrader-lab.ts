// A source notebook of nbgrader. Each thing that students must not get has the word SECRET.
const cell = (cell_type, grade_id, marks, source, more = {}) => ({
  cell_type,
  id: grade_id,
  metadata: {
    nbgrader: {
      grade: false,
      solution: false,
      locked: false,
      schema_version: 3,
      grade_id,
      ...marks,
    },
  },
  source,
  ...(cell_type === "code" && { outputs: [], execution_count: null }),
  ...more,
});
const answer = (id, source, more) => cell("code", id, { solution: true }, source, more);
const graded = (id, points, source) =>
  cell("code", id, { grade: true, locked: true, points }, source);

export const labNotebook = JSON.stringify({
  nbformat: 4,
  nbformat_minor: 5,
  metadata: { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } },
  cells: [
    cell("code", "given", { locked: true }, "sides = [3, 4]"),
    answer(
      "area",
      "def area(w, h):\n    ### BEGIN SOLUTION\n    return w * h  # SECRET\n    ### END SOLUTION",
      { outputs: [{ output_type: "stream", name: "stdout", text: "SECRET" }] },
    ),
    graded("small", 1, "assert area(1, 1) == 1"),
    graded(
      "large",
      2,
      "assert area(2, 2) == 4\n### BEGIN HIDDEN TESTS\nassert area(70, 3) == 210, 'SECRET'\n### END HIDDEN TESTS",
    ),
    answer("first", "total = sides[0] + sides[1]  # SECRET"),
    graded("sum", 3, "%time pass\nassert 'total' in dir() and total == 7"),
    // This sets a name that the test above it reads, so each test must run at its own place.
    cell("code", "later", {}, "total = 0"),
    graded(
      "part",
      4,
      "text = '''a\n b'''\nassert text == 'a\\n b'\n4 if area(*sides) == 12 else 2",
    ),
    cell("markdown", "why", { grade: true, solution: true, points: 2 }, "SECRET"),
    cell(
      "markdown",
      "task",
      { task: true, locked: true, points: 3 },
      "Draw it.\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===",
    ),
  ],
});
