import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { GraderError, once, realPath } from "@goldleaf/base";
import { openBestSandbox } from "./best-sandbox.ts";
import { DiskCache } from "./cache.ts";
import { findEngine } from "./containers/engine.ts";
import { type IsolationLevel, unconfined } from "./level.ts";
import type { Environment, Host, Machine, SandboxOptions } from "./machine.ts";
import { noSandbox, whyNoBubblewrap } from "./no-sandbox.ts";
import { ProcessSandbox } from "./process-sandbox.ts";
import { type Ceilings, Scheduler } from "./scheduler.ts";
import { requireReadableToolchain } from "./toolchain-access.ts";

export interface MachineOptions {
  workers: number;
  useCache: boolean;
  /** By default it is bubblewrap, unless an environment needs containers. */
  sandbox?: "container" | "none";
  /** Without this, nothing is installed and no image is built, so no container is used either. */
  mayInstall?: boolean;
  /** Added to the toolchain and the secrets of every sandbox. */
  toolchain: string[];
  secrets: string[];
  ceilings?: Ceilings;
  isUnchanging?: boolean;
  signal: AbortSignal;
  warn(message: string): void;
  /** Reports progress during a slow step. */
  tell(message: string): void;
}

/**
 * Opens this computer as a `Machine`. `close` ends every process and container that it started, and
 * removes their folders.
 */
export function openMachine(host: Host, options: MachineOptions) {
  const { signal, warn, tell, mayInstall, isUnchanging } = options;
  const absent = options.toolchain.find((dir) => !existsSync(dir));
  if (absent !== undefined) throw new GraderError(`--toolchain ${absent}: no such folder`);

  const scheduler = new Scheduler(options.workers, options.ceilings);
  const cache = new DiskCache(host, options.useCache, warn);
  const closers: (() => Promise<void>)[] = [];
  const open = (level: IsolationLevel, toolchain?: string[]) => {
    const sandbox = new ProcessSandbox(level, { host, scheduler, signal }, toolchain);
    closers.push(() => sandbox.close());
    return sandbox;
  };
  const bubblewrapProblem = once(() => whyNoBubblewrap(host));
  const engineOrProblem = once(() => findEngine(host, signal));

  async function confined(given: SandboxOptions, first: string[]) {
    const toolchain = [...first, ...options.toolchain.map(realPath), ...given.toolchain];
    const secrets = [...given.secrets, ...options.secrets, cache.folder];
    const sandbox = await openBestSandbox(host, {
      options: { ...given, toolchain, secrets },
      useBubblewrap: options.sandbox !== "none",
      whyNoBubblewrap: bubblewrapProblem,
      openAt: (level) => open(level, toolchain),
      // An autograder's image is a sandbox itself.
      warn: isUnchanging ? () => {} : warn,
    });
    await requireReadableToolchain(sandbox, toolchain, warn);
    return sandbox;
  }

  async function inContainers(environment: Environment, isSandboxRequired: boolean) {
    if (!mayInstall || options.sandbox === "none") return undefined;
    const isAsked = options.sandbox === "container" || environment.image !== undefined;
    const problem = isAsked || !isSandboxRequired ? undefined : bubblewrapProblem();
    if (!isAsked && problem === undefined) return undefined;
    const engine = await engineOrProblem();
    if (typeof engine === "string") {
      const why = environment.image
        ? `${environment.name} names an image`
        : "--container was given";
      throw new GraderError(
        problem
          ? noSandbox([problem, engine])
          : `${why}, so Docker or Podman is needed.\n${engine}\nSee \`grade doctor\`.`,
      );
    }
    if (options.toolchain.length > 0)
      warn("--toolchain is not used, since a container has only what its image holds");
    const { openContainers } = await import("./containers/open-containers.ts");
    const onClose = (close: () => Promise<void>) => void closers.push(close);
    return openContainers(environment, {
      host,
      engine,
      outer: machine,
      scheduler,
      open,
      onClose,
      tell,
    });
  }

  async function sandboxes() {
    const engine = await engineOrProblem();
    const containers =
      typeof engine === "string" ? { containers: engine } : { engine: engine.name };
    return { bubblewrap: bubblewrapProblem(), ...containers };
  }

  const commands = [...host.scripts.commands];
  function machineWith(first: string[]): Machine {
    const path = [...first.map((dir) => `${dir}/bin`), host.env.PATH, dirname(host.node.path)];
    return {
      trusted: open(unconfined(host, path.join(":"), variablesOf(host, languageLocations))),
      confined: (given) => confined(given, first),
      cache,
      isUnchanging,
      installed: new Map(commands.map(([name, script]) => [name, [host.node.path, script]])),
      installerEnv: mayInstall ? variablesOf(host, installerSettings) : undefined,
      withToolchain: (dir) => machineWith([...new Set([dir, ...first])]),
      inContainers,
      sandboxes,
      signal,
      warn,
      tell,
    };
  }
  const machine = machineWith([]);
  return { machine, close: () => Promise.all(closers.map((close) => close())) };
}

/** The instructor's variables that tell a language where its parts are, such as JAVA_HOME. */
const languageLocations = /(PATH|HOME|ROOT)$/;

/** The variables that name a mirror, a proxy or the certificates to trust. */
const installerSettings =
  /^pip_|^npm_config_(registry|userconfig|cafile|.*proxy)$|_proxy$|_CA_|CERT/i;

const variablesOf = ({ env }: Host, names: RegExp) =>
  Object.fromEntries(Object.entries(env).filter(([name]) => names.test(name))) as Record<
    string,
    string
  >;
