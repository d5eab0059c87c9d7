import { hasWord } from "@goldleaf/base";

/** Whether a path says that students must not see the file. */
export const isHiddenPath = (path: string): boolean =>
  hasWord(path, "(tests?)?(hidden|secret|private)(s|tests?|cases?|data)?");
