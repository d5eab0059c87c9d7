// Explains why an installation failed, and how to fix it.

const unreachable = "Check the network, and any mirror or proxy that it should use.";

const causes: [said: RegExp, explain: (name: string) => string][] = [
  [
    /Temporary failure resolving|Could not connect to|Failed to fetch/,
    () => `apt cannot reach its packages. ${unreachable}`,
  ],
  [
    /E: (?:Unable to locate package|Package '|Version '[^']*' for ') ?([^\s']+)/,
    (name) =>
      `apt has no package ${name} there. Correct \`packages\` or \`submission.needs\` in assignment.yaml.`,
  ],
  [
    /No module named pip/,
    () => "This Python has no pip. On Debian or Ubuntu: sudo apt-get install python3-pip",
  ],
  [
    /connection broken by[\s\S]*No matching distribution found for (.+)/,
    (name) =>
      `pip cannot reach its index to get ${name}. ${unreachable} If nothing uses that package, take it out of requirements.txt.`,
  ],
  [
    /No matching distribution found for (.+)/,
    (name) =>
      `pip finds no package ${name} that it can install for this Python. Correct its name or its version in requirements.txt.`,
  ],
  [
    /code (?:ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ETIMEDOUT)/,
    () => `npm cannot reach its registry. ${unreachable}`,
  ],
  [
    /(?:404 +(?:The requested resource )?'|No matching version found for )([^\s']+?)\.?(?:'|$)/m,
    (name) => `npm has no package ${name}. Correct its name or its version in package.json.`,
  ],
];

export function explainFailedInstall(log: string): string {
  const known = causes.flatMap(([said, explain]) => {
    const found = said.exec(log);
    return found ? explain(found[1] ?? "") : [];
  });
  // Docker ends a failed build with a part of its recipe, which says nothing about the cause.
  const ofDocker = /^(-{3,}$|\s*\d+ \||Containerfile:|ERROR: failed to|View build details|$)/;
  const end = log
    .split("\n")
    .filter((line) => !ofDocker.test(line))
    .slice(-8);
  return known[0] ?? ["The end of its log says:", ...end.map((line) => `  ${line}`)].join("\n");
}
