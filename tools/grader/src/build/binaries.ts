/** ELF, Mach-O (both sizes), a universal binary or Java class, a Windows program, a static library. */
const magics = ["7f454c46", "cffaedfe", "cefaedfe", "cafebabe", "4d5a9000", "213c6172"];

export const isCompiled = (bytes: Buffer): boolean => magics.includes(bytes.toString("hex", 0, 4));

/** A zip, such as a .jar or a .pyz. */
export const isZip = (bytes: Buffer): boolean => bytes.toString("hex", 0, 4) === "504b0304";

/** GCC uses a precompiled header in place of its source, even if the source is newer. */
export const isPrecompiledHeader = (bytes: Buffer): boolean =>
  bytes.toString("latin1", 0, 4) === "gpch";
