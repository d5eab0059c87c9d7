// `Try it` commands for someone at this machine. The files that a command needs are saved beside the
// cache, so that the student's own folder is not changed.

import { join } from "node:path";
import { digest, filesOf, makeFolder, shown, writeWhole } from "@goldleaf/base";
import type { ProvidedFiles } from "#model";
import { onStudentMachine } from "./on-student-machine.ts";
import { quote } from "./quoting.ts";
import { filesOfInput, type ReproduceTarget } from "./target.ts";

/** Where the submission lies: a folder, or one `file` of a folder. An archive has neither. */
export interface Location {
  folder?: string;
  file?: string;
}

/** Without a `location` the program is the reference, which has no files of its own. */
export function onThisMachine(cacheFolder: string, location?: Location): ReproduceTarget {
  function save(files: [string, Buffer][], isExecutable = (_: string) => false) {
    const dir = join(cacheFolder, "failing", digest(files).slice(0, 8));
    try {
      makeFolder(cacheFolder, 0o700);
      makeFolder(dir);
      for (const [name, bytes] of files)
        writeWhole(join(dir, name), bytes, isExecutable(name) ? 0o755 : undefined);
      return dir;
    } catch {
      return undefined;
    }
  }

  const saved = new WeakMap<ProvidedFiles, string | undefined>();

  return {
    enter({ files, root } = { files: new Map() }) {
      if (location === undefined) return { steps: [] };
      const { folder, file } = location;
      const isExecutable = (name: string) =>
        (files.get(name) as { executable?: boolean }).executable === true;
      const dir =
        folder === undefined || root?.isPacked
          ? save([...filesOf(files)], isExecutable)
          : shown(join(folder, root?.path ?? ""));
      const steps =
        dir === undefined || dir === "." ? [] : [`cd ${quote(dir.replace(/^-/, "./-"))}`];
      return { steps, copied: file === undefined ? "." : `./${file}` };
    },
    input(input, isInCopy) {
      const dir = save(filesOfInput(input));
      if (dir !== undefined) return { dir, steps: [] };
      const inline = onStudentMachine.input(input, isInCopy);
      return inline?.downloads ? undefined : inline;
    },
    provide(folder) {
      const dir = folder.dir ?? saved.get(folder) ?? save([...filesOf(folder.tree)]);
      saved.set(folder, dir);
      return dir === undefined ? undefined : { steps: [`cp -RL ${quote(`${dir}/.`)} .`] };
    },
  };
}
