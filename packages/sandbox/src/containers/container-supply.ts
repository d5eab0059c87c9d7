// A container takes longer to start than many programs take to grade, so a class starts the next ones early.
import type { Connection } from "../connection.ts";
import {
  type ContainerPlan,
  type Room,
  startContainer,
  usualProcesses,
} from "./start-container.ts";

/** A single submission needs about this many containers, and would only be slowed by spare ones. */
const startsWithoutSpares = 3;

export class ContainerSupply {
  readonly #plan: ContainerPlan;
  readonly #scheduler: { workers: number };
  readonly #live = new Set<Connection>();
  /** Containers that have started and have not run anything yet. */
  #spares: Connection[] = [];
  /** The largest size requested so far. A disk in memory costs only what is written to it. */
  #room: Room = { diskMiB: 0, processes: usualProcesses };
  #taken = 0;
  #isClosed = false;

  constructor(plan: ContainerPlan, scheduler: { workers: number }) {
    this.#plan = plan;
    this.#scheduler = scheduler;
  }

  take({ diskMiB, processes }: Room): Connection {
    if (diskMiB > this.#room.diskMiB || processes > this.#room.processes) {
      this.#room = {
        diskMiB: Math.max(this.#room.diskMiB, 256 * Math.ceil(diskMiB / 256)),
        processes: Math.max(this.#room.processes, processes),
      };
      for (const spare of this.#spares.splice(0)) spare.close();
    }
    const taken = this.#spares.shift() ?? this.#start();
    const wanted = Math.min(this.#scheduler.workers, ++this.#taken - startsWithoutSpares);
    while (!this.#isClosed && this.#spares.length < wanted) this.#spares.push(this.#start());
    return taken;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const connection of this.#live) connection.close();
    await Promise.all([...this.#live].map(({ ended }) => ended));
  }

  #start(): Connection {
    const connection = startContainer(this.#plan, this.#room);
    this.#live.add(connection);
    void connection.ended.then(() => {
      this.#live.delete(connection);
      this.#spares = this.#spares.filter((spare) => spare !== connection);
    });
    return connection;
  }
}
