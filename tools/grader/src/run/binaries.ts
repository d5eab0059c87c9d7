/** ELF, Mach-O (both sizes), a universal binary or Java class, and a Windows program. */
const magics = ["7f454c46", "cffaedfe", "cefaedfe", "cafebabe", "4d5a9000"];

export const isCompiled = (bytes: Buffer): boolean => magics.includes(bytes.toString("hex", 0, 4));

/** Why valgrind would miss this program's faults or report false ones, if it would. */
export function opaqueToValgrind(bytes: Buffer): string | undefined {
  if (!isCompiled(bytes)) return "is not a compiled program";
  if (bytes.includes("__asan_init")) return "is built with AddressSanitizer";
  // A dynamically linked program names its loader near its start.
  return bytes.subarray(0, 8192).includes("/ld") ? undefined : "is linked statically";
}
