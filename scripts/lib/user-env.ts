/** The environment of a user's own shell, without the checkout's programs or what pnpm, turbo and CI set. */
export function userEnv(): NodeJS.ProcessEnv {
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|pnpm_|INIT_CWD|NODE_PATH|GITHUB_|TURBO_)/i.test(name),
  );
  const PATH = process.env.PATH?.split(":")
    .filter((part) => !part.includes("node_modules"))
    .join(":");
  return { ...Object.fromEntries(own), PATH };
}
