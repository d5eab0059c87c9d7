/**
 * A runner that is root handles files and signals as the program's own user. So no link or race
 * that the program sets up can lead it to anything that the program could not reach itself.
 */
export class Identity {
  readonly #uid: number | undefined;

  constructor(uid: number | undefined) {
    this.#uid = uid;
    if (uid === undefined) return;
    process.setgroups?.([]);
    process.setegid?.(uid);
    process.seteuid?.(uid);
  }

  /** Starts a process that runs as this user permanently, which only root can do. */
  start<T>(spawn: (ids: { uid?: number; gid?: number }) => T): T {
    const uid = this.#uid;
    if (uid === undefined) return spawn({});
    process.seteuid?.(0);
    try {
      return spawn({ uid, gid: uid });
    } finally {
      process.seteuid?.(uid);
    }
  }
}
