// Checks that the framework's tools are installed.

import { MissingTool } from "@goldleaf/base";
import type { BuildOnce } from "#build";
import { adviceToInstall, type CheckContext } from "#checks";
import { type Group, providedFiles } from "#model";
import type { Framework, Need } from "../frameworks/framework.ts";

/** Throws, with the lines that install them, if the sandbox lacks any of the framework's tools. */
export async function requireTools(
  framework: Framework,
  group: Group,
  context: CheckContext,
): Promise<void> {
  const { assignment } = context;
  await requireNeeds(framework.needs(providedFiles(assignment, group)), assignment.name, context);
}

/** Like `requireTools`, for any list of tools. `user` names the thing that needs them. */
export async function requireNeeds(
  needs: Need[],
  user: string,
  { buildOnce, sandbox }: Pick<CheckContext, "buildOnce" | "sandbox">,
): Promise<void> {
  if (needs.length === 0) return;
  const line = needs
    .map(({ probe }, at) => `(${probe}) > /dev/null 2>&1 || touch lacks-${at}`)
    .join("\n");
  const { made } = await (buildOnce as BuildOnce)(new Map(), line);
  const lacking = needs.filter((_, at) => made.has(`lacks-${at}`));
  if (lacking.length === 0) return;
  const packages = [...new Set(lacking.flatMap((need) => need.package ?? []))];
  const lines = [
    ...(packages.length > 0 ? [`apt-get install ${packages.join(" ")}`] : []),
    ...lacking.flatMap(({ install }) => install ?? []),
  ];
  const advice = adviceToInstall(
    sandbox?.isolation,
    lines,
    lacking.find(({ advice }) => advice)?.advice,
  );
  throw new MissingTool(
    `${user} needs ${lacking.map(({ name }) => name).join(" and ")}, which the sandbox does not have.\n${advice}`,
  );
}
