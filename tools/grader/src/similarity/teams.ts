/** Numbers the submissions so that those linked by a person, however indirectly, get one number. */
export function numberTeams(peopleOfEach: string[][]): number[] {
  const teams = peopleOfEach.map((_, index) => index);
  const firstWith = new Map<string, number>();
  peopleOfEach.forEach((people, index) => {
    for (const person of people) {
      const first = firstWith.get(person) ?? index;
      firstWith.set(person, first);
      const [kept, merged] = [teams[first] as number, teams[index]];
      if (kept === merged) continue;
      teams.forEach((team, member) => {
        if (team === merged) teams[member] = kept;
      });
    }
  });
  return teams;
}
