/** Hands out names that are safe in a path and in a command, and never one twice. */
export function uniqueNames(): (wanted: string) => string {
  const used = new Set<string>();
  return (wanted) => {
    const base =
      wanted
        .replace(/[^\p{L}\p{N}_.-]+/gu, "-")
        .replace(/^[.-]+/, "")
        .slice(0, 60) || "unnamed";
    let name = base;
    // Some disks treat names that differ only in letter case as the same.
    for (let number = 2; used.has(name.toLowerCase()); number++) name = `${base}-${number}`;
    used.add(name.toLowerCase());
    return name;
  };
}
