/** `2(1 3)` is a 2 with children 1 and 3; a dot is a missing child. */
export function shape(node) {
  if (node === null) return ".";
  if (node.left === null && node.right === null) return `${node.value}`;
  return `${node.value}(${shape(node.left)} ${shape(node.right)})`;
}
