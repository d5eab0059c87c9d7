// Finds Docker or Podman, and runs its client.
import { spawn } from "node:child_process";
import { cut, GraderError } from "@goldleaf/base";
import type { Host } from "../machine.ts";

const names = ["docker", "podman"];

export interface Engine {
  /** The client's command. */
  name: string;
  /** Podman also answers to the name `docker`, and has options of its own. */
  isPodman: boolean;
  /** Gives the client's stdout and stderr together. `onText` gets them as they come. */
  run(args: string[], onText?: (text: string) => void): Promise<Answer>;
}

interface Answer {
  isOk: boolean;
  isAbsent?: boolean;
  stdout: string;
  /** The last part of the client's output. */
  log: string;
}

/** Returns the first engine that responds, or else a message that says why none does and what to do. */
export async function findEngine(host: Host, signal: AbortSignal): Promise<Engine | string> {
  const chosen = host.env.GOLDLEAF_ENGINE;
  if (chosen && !names.includes(chosen))
    throw new GraderError(`GOLDLEAF_ENGINE is "${chosen}", but it must be docker or podman`);
  const problems: string[] = [];
  for (const name of chosen ? [chosen] : names) {
    const run: Engine["run"] = (args, onText) => runClient(host, signal, [name, ...args], onText);
    const { isOk, isAbsent, stdout, log } = await run(["version"]);
    if (isOk) return { name, isPodman: /^Client:\s+Podman/m.test(stdout), run };
    if (!isAbsent) problems.push(describeSilence(name, log, host.platform));
  }
  const install =
    host.platform === "linux"
      ? "On Debian or Ubuntu: sudo apt-get install podman"
      : "Install Docker Desktop or Podman Desktop, and start it.";
  const absent = chosen
    ? `GOLDLEAF_ENGINE names ${chosen}, which is not installed`
    : "Neither Docker nor Podman is installed";
  return problems.join("\n") || `${absent}. ${install}`;
}

function describeSilence(name: string, log: string, platform: string): string {
  const said = cut(
    log
      .trim()
      .split("\n")
      .findLast((line) => /connect|error|denied/i.test(line)) ?? log.trim(),
    300,
  );
  if (/permission denied/i.test(log) && /socket|\.sock/i.test(log))
    return `You may not open the socket of ${name} (${said}). Run \`sudo usermod -aG docker $USER\`, and log in again.`;
  if (!/connect|daemon/i.test(log)) return `${name} does not work here (${said}).`;
  const start =
    name === "podman"
      ? "Start it with `podman machine start`."
      : platform === "linux"
        ? "Start it with `sudo systemctl start docker`, or start Docker Desktop."
        : "Start Docker Desktop.";
  return `The engine of ${name} is not running (${said}). ${start}`;
}

function runClient(
  { env }: Host,
  signal: AbortSignal,
  [file = "", ...args]: string[],
  onText?: (text: string) => void,
): Promise<Answer> {
  const child = spawn(file, args, { env, signal, stdio: ["ignore", "pipe", "pipe"] });
  let [stdout, log] = ["", ""];
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text: string) => {
      if (stream === child.stdout && !onText) stdout += text;
      log = (log + text).slice(-20_000);
      onText?.(text);
    });
  return new Promise((resolve, reject) => {
    child.on("error", ({ code, message }: NodeJS.ErrnoException) =>
      signal.aborted
        ? reject(signal.reason)
        : resolve({ isOk: false, isAbsent: code === "ENOENT", stdout, log: message }),
    );
    child.on("close", (status) => resolve({ isOk: status === 0, stdout, log }));
  });
}
