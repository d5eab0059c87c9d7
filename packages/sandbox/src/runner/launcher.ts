// Starts programs. It uses node:child_process rather than execa, because every millisecond of a run
// counts here.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { MiB, reasonOf } from "@goldleaf/base";
import { type Job, type Limit, resultsPath, workFolder } from "../job.ts";
import type { PeerRequest, Setup } from "../protocol.ts";
import { resultsIn } from "./collect.ts";
import { type Ending, ForkServer, forkServerVariable } from "./fork-server.ts";
import { Identity } from "./identity.ts";
import { LiveInput } from "./live-input.ts";
import { Pipe } from "./pipe.ts";
import { hasProc, markerName, ProcessTree, signal } from "./process-tree.ts";
import { Watch } from "./watch.ts";

const maxLogBytes = 64 * MiB;
const endBytes = 65_536;
const maxReportBytes = 4 * MiB;
const reportGraceMs = 3000;
const flushGraceMs = 300;
/** The most output to keep from a program that was stopped. */
const sampleBytes = 16_384;

/** Runs one command at a time under its limits, and leaves none of its processes alive. */
export class Launcher {
  readonly #setup: Setup;
  readonly #bin: string;
  readonly #env: Record<string, string>;
  readonly #identity: Identity;
  readonly #processes: ProcessTree;
  #pipes: Record<"stdout" | "stderr" | "report", Pipe> | undefined;
  #onOutput = (_stream: string, _chunk: Buffer) => {};
  #input: LiveInput | undefined;
  #server: ForkServer | undefined;

  constructor(setup: Setup) {
    const { folder, env, scripts } = setup;
    const tmp = `${folder}/tmp`;
    this.#setup = setup;
    this.#bin = typeof scripts === "string" ? scripts : `${folder}/bin`;
    this.#env = { HOME: tmp, TMPDIR: tmp, ...env, PATH: `${this.#bin}:${env.PATH}` };
    this.#env[markerName] = folder;
    this.#processes = new ProcessTree(setup);
    this.#identity = new Identity(setup.uid);
  }

  async launch(job: Job, stdin: string, diskFull: () => boolean, relay: (printed: Buffer) => void) {
    this.#pipes ??= this.#makePipes();
    if (this.#server && !(this.#server.isWaiting && this.#server.key === keyOf(job))) {
      this.#processes.end();
      await this.#server.ended();
      this.#server = undefined;
    }
    const { stdout, stderr, report } = this.#pipes;
    const outputBytes = Math.floor(job.limits.outputKiB * 1024);
    stdout.open(outputBytes, job.keepsEnd ? endBytes : 0);
    stderr.open(outputBytes);
    report.open(maxReportBytes);
    const flooded = () =>
      Math.max(stdout.length, stderr.length) > (job.log ? maxLogBytes : outputBytes);

    let limit: Limit | undefined;
    let grace: NodeJS.Timeout | undefined;
    const stop = (why: Limit) => {
      const { leader } = this.#processes;
      if (limit !== undefined || leader === undefined) return;
      limit = why;
      const kill = () => signal(-leader, "SIGKILL");
      const firstSignal = job.stopSignal ?? (job.report ? "SIGTERM" : undefined);
      if (firstSignal && (why === "cpu" || why === "wall")) {
        signal(-leader, firstSignal);
        grace = setTimeout(kill, reportGraceMs);
      } else if (job.talks && why === "wall") {
        // A program that forgot to flush will usually end, and so flush, at the end of its input.
        this.#input?.destroy();
        grace = setTimeout(kill, flushGraceMs);
      } else {
        kill();
      }
    };
    let heldBack: Buffer | undefined;
    this.#onOutput = (stream, chunk) => {
      if (job.talks && stream === "stdout") {
        if (limit === undefined) relay(chunk);
        else heldBack ??= chunk.subarray(0, sampleBytes);
      }
      if (flooded()) stop("output");
    };
    const watch = new Watch(job, resultsIn(this.#setup.folder), this.#processes, diskFull, stop);

    const streams = [stdout.fd, job.log ? stdout.fd : stderr.fd];
    if (job.report) streams.push(report.fd);
    const ending = await (this.#server?.run() ?? this.#start(job, stdin, streams)).finally(() => {
      watch.close();
      clearTimeout(grace);
      this.#input?.destroy();
      this.#input = undefined;
    });
    const wallSeconds = watch.wallSeconds();
    const server = this.#server;
    const survivors = this.#processes.end(server?.isWaiting && limit === undefined);
    const isSpared = this.#processes.leader !== undefined;
    if (server && !isSpared) server.isWaiting = false;
    const cpuSeconds = watch.cpuSeconds(survivors);
    const reported = job.report ? report.drain() : Buffer.alloc(0);
    const printed = { stdout: stdout.drain(), stderr: stderr.drain(), report: reported };

    // A short run can exceed a limit and end before the watch notices. The limit still applies.
    if (flooded() && !(job.talks && limit === "wall")) limit = "output";
    if (ending.signal === "SIGXFSZ") limit = "disk";
    if (cpuSeconds > job.limits.cpuSeconds) limit ??= "cpu";
    if (limit !== undefined && !job.log) {
      printed.stdout = printed.stdout.subarray(0, sampleBytes);
      printed.stderr = printed.stderr.subarray(0, sampleBytes);
    }
    const { starved } = watch;
    const run = { ...ending, ...printed, limit, starved, heldBack, cpuSeconds, wallSeconds };
    return { run, hadSurvivors: survivors.length > Number(isSpared) };
  }

  /** Acts on the job that is running, if it talks. */
  answer(request: PeerRequest): void {
    const { leader } = this.#processes;
    if (this.#input === undefined || leader === undefined) return;
    if (request === "kill") signal(-leader, "SIGKILL");
    else if (request === "close-input") this.#input.end();
    else this.#input.write(request);
  }

  endAll(): void {
    this.#processes.end();
  }

  /** Runs one of the system's own tools as the program's user. */
  tool(file: string, args: string[]): void {
    // The grader's own folder may be closed to that user, and `find` must be able to return to it.
    const options = { cwd: "/", env: this.#env };
    const result = this.#identity.start((ids) => spawnSync(file, args, { ...options, ...ids }));
    if (result.status !== 0) throw result.error ?? new Error(result.stderr.toString().trim());
  }

  #start(job: Job, stdin: string, streams: number[]): Promise<Ending> {
    const { launcher, folder } = this.#setup;
    const cwd = `${folder}/work`;
    const words = job.argv.map((word) =>
      word.replaceAll(workFolder, () => cwd).replaceAll(resultsPath, () => resultsIn(folder)),
    );
    const [file = "", ...args] = [...launcher, ...words];
    if (job.talks) {
      this.tool("mkfifo", [`${folder}/input`]);
      this.#input = new LiveInput(`${folder}/input`);
    }
    const input = this.#input?.fd ?? fs.openSync(stdin, "r");
    // A fork server needs /proc, which shows whether it is the only process that a job has left.
    const descriptor = job.forks && hasProc ? 1 + streams.length : undefined;
    const env = {
      ...this.#envOf(job),
      ...(descriptor && { [forkServerVariable]: `${descriptor}` }),
    };
    const stdio = [input, ...streams, ...(descriptor ? ["pipe" as const] : [])];
    let child: ChildProcess | undefined;
    const exited = new Promise<Ending>((resolve, reject) => {
      child = this.#identity.start((ids) =>
        spawn(file, args, { cwd, env, detached: true, stdio, ...ids }),
      );
      this.#processes.leader = child.pid;
      child.on("exit", (exitCode, signal) => resolve({ exitCode, signal }));
      child.on("error", (error: NodeJS.ErrnoException) => {
        const cannotRun = file === words[0] && (error.code === "ENOENT" || error.code === "EACCES");
        if (!cannotRun) return reject(error);
        // The program cannot be started. Report that as a shell would.
        fs.writeSync(streams[1] ?? 2, `${reasonOf(error)}\n`);
        resolve({ exitCode: 127, signal: null });
      });
    }).finally(() => fs.closeSync(input));
    if (!descriptor || child?.pid === undefined) return exited;
    this.#server = new ForkServer(keyOf(job), child, descriptor, exited);
    return this.#server.run();
  }

  /** A job's PATH is searched before the system's, and does not replace it. */
  #envOf({ env = {} }: Job): Record<string, string> {
    const { folder, env: system } = this.#setup;
    const PATH = [this.#bin, env.PATH, system.PATH].filter(Boolean).join(":");
    return { ...this.#env, ...env, PATH, [markerName]: folder };
  }

  #makePipes() {
    const path = (name: string) => `${this.#setup.folder}/${name}`;
    this.tool("mkfifo", ["stdout", "stderr", "report"].map(path));
    const pipe = (name: string) => new Pipe(path(name), (chunk) => this.#onOutput(name, chunk));
    return { stdout: pipe("stdout"), stderr: pipe("stderr"), report: pipe("report") };
  }
}

const keyOf = ({ argv, env, forks, log, report }: Job) =>
  JSON.stringify([argv, env, forks, log, report]);
