// Builds the image of an environment, unless the engine has it already.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { digest, fileEntry, GraderError, type Tree, under, writeFolder } from "@goldleaf/base";
import { userName } from "../level.ts";
import type { Environment, Host } from "../machine.ts";
import { firstUid, lastUid } from "../other-user.ts";
import type { Engine } from "./engine.ts";

/** Debian 12 is the system on which Goldleaf's own tests run. */
const usualBase = "docker.io/library/node:24-bookworm-slim";

/** Every image gets the base image's Node here, so an assignment's own image needs none. */
export const nodeFolder = "/opt/goldleaf-node";

export interface Image {
  id: string;
  /** The variables that the image sets, such as its PATH. */
  env: Record<string, string>;
}

const containerfile = (base: string, image: string) => `FROM ${base} AS goldleaf-node
USER root
RUN mkdir -p ${nodeFolder}/bin ${nodeFolder}/lib/node_modules && cp -L "$(command -v node)" ${nodeFolder}/bin/ && \\
  if npm=$(command -v npm); then \\
    cp -RL "$(dirname "$(readlink -f "$npm")")/.." ${nodeFolder}/lib/node_modules/npm && \\
    ln -s ../lib/node_modules/npm/bin/npm-cli.js ${nodeFolder}/bin/npm; \\
  fi

FROM ${image}
USER root
COPY --from=goldleaf-node ${nodeFolder} ${nodeFolder}
RUN ${nodeFolder}/bin/node --version || { echo "error: Node cannot run in this image; choose one that is based on Debian or Ubuntu, and is for this processor"; exit 1; }
RUN for id in $(seq ${firstUid} ${lastUid}); do \\
    echo "${userName}:x:$id:$id:${userName}:/box/run/tmp:/bin/sh" >> /etc/passwd; echo "${userName}:x:$id:" >> /etc/group; \\
  done && mkdir -p /box /tmp /goldleaf && chmod 1777 /box /tmp
COPY environment /opt/goldleaf-environment
# A requirements.txt may hold a password.
RUN sh /opt/goldleaf-environment/install.sh && rm -r /opt/goldleaf-environment
`;

export async function imageOf(
  environment: Environment,
  engine: Engine,
  host: Host,
  tell: (message: string) => void,
): Promise<Image> {
  const base = host.env.GOLDLEAF_BASE_IMAGE || usualBase;
  const { name, image = base } = environment;
  const context: Tree = new Map([
    ["Containerfile", fileEntry(containerfile(base, image))],
    ...under("environment", environment.files()),
  ]);
  async function pulled(reference: string, cure: string): Promise<Image> {
    const present = await inspect(engine, reference);
    if (present) return present;
    tell(`Downloading the image ${reference}`);
    const { log } = await engine.run(["pull", reference]);
    const downloaded = await inspect(engine, reference);
    if (downloaded) return downloaded;
    throw new GraderError(
      `${engine.name} cannot get the image ${reference}:\n${lastLines(log, 2)}\n${cure}`,
    );
  }
  // An instructor may rebuild their own image under the same name.
  const own =
    environment.image &&
    (await pulled(
      image,
      `Check the network, and the \`image\` in the assignment.yaml of ${name}.`,
    ));
  const tag = `localhost/goldleaf:${digest(context, own ? own.id : "").slice(0, 24)}`;
  const built = await inspect(engine, tag);
  if (built) return built;

  await pulled(
    base,
    "Check the network, or set GOLDLEAF_BASE_IMAGE to a Debian image with Node that you can reach.",
  );
  tell(`Building the image for ${name}. That can take a few minutes, and is done only once.`);
  const dir = mkdtempSync(join(tmpdir(), "goldleaf-image-"));
  try {
    writeFolder(dir, context);
    const args = ["build", "--force-rm", "--tag", tag, "--file", join(dir, "Containerfile"), dir];
    const { log } = await engine.run(args, (text) => {
      for (const [, step] of text.matchAll(/goldleaf-step: (.*)/g)) tell(`  ${step}`);
    });
    const made = await inspect(engine, tag);
    if (made) return made;
    throw new GraderError(`the image for ${name} could not be built. ${environment.explain(log)}`);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

async function inspect(engine: Engine, reference: string): Promise<Image | undefined> {
  const { isOk, stdout } = await engine.run(["image", "inspect", reference]);
  if (!isOk) return undefined;
  const [{ Id, Config }] = JSON.parse(stdout) as [{ Id: string; Config?: { Env?: string[] } }];
  const env = (Config?.Env ?? []).map((entry) => entry.split(/=(.*)/s).slice(0, 2));
  return { id: Id, env: Object.fromEntries(env) };
}

const lastLines = (log: string, count: number) => log.trim().split("\n").slice(-count).join("\n");
