// Making a group's inputs can take longer than all the groups before it. For one submission it waits
// until that group's turn, so that the first results come at once.
import type { PreparedGroup } from "../checks/kind.ts";
import { prepareGroups, type Session } from "./session.ts";

/** `confirm` throws what preparing a group has thrown, which is the assignment's fault. */
export async function prepareLate(session: Session) {
  const started: Promise<unknown>[] = [];
  const groups: PreparedGroup[] = [];
  for (const group of session.groups) {
    const prepare = async () => (await prepareGroups(session, [group]))[0] as PreparedGroup;
    if (!group.source.needs.seed) {
      groups.push(await prepare());
      continue;
    }
    // Seeded inputs make one check, however many they are.
    const waiting: PreparedGroup = {
      group,
      checks: [{ name: group.name, weight: 1 }],
      async run(student) {
        const preparing = prepare();
        started.push(preparing);
        return Object.assign(waiting, await preparing).run(student);
      },
    };
    groups.push(waiting);
  }
  return { groups, confirm: () => Promise.all(started) };
}
