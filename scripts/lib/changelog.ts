/** Adds a release above the others. A paragraph that starts with "To upgrade" becomes an upgrade step. */
export function withRelease(changelog: string, version: string, summaries: string[]): string {
  const paragraphs = summaries.flatMap((summary) => summary.split(/\n\s*\n/)).filter(Boolean);
  if (paragraphs.length === 0) return changelog;
  const isStep = (text: string) => text.startsWith("To upgrade");
  const section = (title: string, texts: string[]) =>
    texts.length > 0
      ? `### ${title}\n\n${texts.map((text) => `- ${text.replaceAll("\n", "\n  ")}\n`).join("")}\n`
      : "";
  const release = [
    `## ${version}\n\n`,
    section(
      "What you get",
      paragraphs.filter((text) => !isStep(text)),
    ),
    section("How to upgrade", paragraphs.filter(isStep)),
  ].join("");
  return changelog.replace(/^(?=## )/m, () => release);
}
