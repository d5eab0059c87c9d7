import type { Isolation } from "@goldleaf/sandbox";

/**
 * Advises how to install a missing tool. `lines` are the commands for this machine, and `otherwise` is
 * further advice for it.
 */
export function adviceToInstall(
  isolation: Isolation | undefined,
  lines: string[],
  otherwise = "If it lies outside /usr, name its folder with --toolchain DIR.",
): string {
  const here = lines.length > 0 ? ["To install it:", ...lines.map((line) => `  sudo ${line}`)] : [];
  return [
    ...(isolation === "container"
      ? [
          "The container's image lacks it. Name its apt package under `packages` in assignment.yaml, or choose an `image` that has it.",
        ]
      : [
          ...here,
          otherwise,
          "With --container, Goldleaf installs the usual tools into an image for you.",
        ]),
    "`grade doctor ASSIGNMENT` checks this machine again.",
  ].join("\n");
}
