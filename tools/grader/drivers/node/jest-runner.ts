// Jest's `testRunner`. It hands each file to Jest's own runner, jest-circus, and listens to its events.
import { relative } from "node:path";
import { emit, reportExits, request } from "./events.ts";
import { type CircusHandler, circusReporter } from "./jest-events.ts";
import { requireFromJest } from "./jest-modules.ts";
import { originalFrames, type Runtime, warmUp } from "./jest-transforms.ts";

interface Environment {
  global: typeof globalThis;
  handleTestEvent?: CircusHandler;
}

export default async function runFile(
  globalConfig: object,
  config: object,
  environment: Environment,
  runtime: Runtime,
  path: string,
  ...rest: unknown[]
): Promise<unknown> {
  if (request.locate) {
    emit({ event: "stopped", stack: await originalFrames(request.locate, config, runtime) });
    process.exit(0);
  }
  const file = relative(process.cwd(), path);
  const configured = environment.handleTestEvent?.bind(environment);
  const reporter = circusReporter(file, environment.global);
  environment.handleTestEvent = (event, state) => {
    const pending = configured?.(event, state);
    return pending
      ? pending.then(() => reporter.handle(event, state))
      : reporter.handle(event, state);
  };
  reportExits(environment.global.process);
  const circus = requireFromJest("jest-circus/runner");
  await warmUp(path, config, runtime);

  emit({ event: "start", id: [file], isLoading: true });
  try {
    return await (circus.default ?? circus)(
      globalConfig,
      config,
      environment,
      runtime,
      path,
      ...rest,
    );
  } finally {
    // If the file did not load, jest-reporter.ts says why.
    reporter.endLoading();
  }
}
