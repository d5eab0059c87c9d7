/** Goes before a program's own command. The XML comes back on descriptor 3. */
export const valgrindCommand = [
  "valgrind",
  // Or a .valgrindrc in the submission could suppress every error.
  "--command-line-only=yes",
  "--xml=yes",
  "--xml-fd=3",
  "--leak-check=full",
  "--show-leak-kinds=definite,indirect,possible",
  "--child-silent-after-fork=yes",
  "--num-callers=30",
  "--vgdb=no",
  "--quiet",
];
