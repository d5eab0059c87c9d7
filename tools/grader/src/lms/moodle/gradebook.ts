// Moodle's worksheet. Its headers, and the word "Participant", are in the teacher's language.

import { asIso, fromEnglish, groupBy } from "@goldleaf/base";
import type { Person } from "#model";
import {
  type Gradebook,
  type GradebookFormat,
  has,
  type Row,
  type Student,
} from "../gradebook-format.ts";
import { nameWords } from "../names.ts";
import { worksheets } from "./worksheets.ts";

/** The number in `Participant 5120`. */
const participant = (row: Row | undefined) => /^\D+(\d+)$/.exec(row?.[0]?.value ?? "")?.[1];

export const moodleGradebook: GradebookFormat = {
  isHeader: (row, next) =>
    row.length >= 3 &&
    !participant(row) &&
    participant(next) !== undefined &&
    has(row, /^Identifier$|\(.+\)$/i),
  studentIn({ names }, row) {
    const lmsId = participant(row);
    // Blind marking leaves the name out.
    const name = row[/^Status$/i.test(names[1] ?? "") ? 0 : 1]?.value ?? "";
    return lmsId === undefined ? undefined : { lmsId, name };
  },
  takesGrades: (_, column) => column > 1,
  plainName: (name) => name,
  usualName: "Grade",
  maximum({ names, body }, column) {
    const named = names.findIndex((name) => /^Maximum Grade$/i.test(name));
    return body.find(participant)?.[named === -1 ? column + 1 : named]?.value;
  },

  // Teams and people are numbered apart, and a download does not say which it holds.
  matcher(book, results) {
    const people = results.flatMap(({ source, people = [] }) =>
      source === "moodle" ? people : [],
    );
    const byId = groupBy(book.students, ({ lmsId }) => lmsId);
    const own = ({ id = "", name = "" }: Person) =>
      (byId.get(id) ?? []).filter((student) => isNamed(student, name, book));
    const teams = teamsIn(
      book,
      people.filter((person) => own(person).length === 0),
    );
    return (person) => {
      const team = teams?.get(teamKey(person.name ?? "", book)) ?? [];
      const names = new Set(team.map(({ cell }) => cell));
      if (team.length > 0)
        return {
          students: team.map(({ student }) => student),
          by: names.size === 1 ? "team" : undefined,
        };
      return { students: own(person) };
    };
  },

  dropsOverMaximum: true,

  whyNot({ column }, { row }) {
    // "Grade can be changed" follows the maximum, or the state of the marking workflow.
    const isNo = /^(no|nein|non|não|nee|nej|nei|nie|ne|ei|нет|否|いいえ)$/i;
    return has(row.slice(column + 2, column + 4), isNo) ? "the grade is locked" : undefined;
  },

  timeOf({ table }, { row }) {
    const [written = ""] = table.values(row, /^Last modified \(submission\)$/i);
    const [status = ""] = table.values(row, /^Status$/i);
    const granted = /Extension granted until: (.+?)(?: -|$)/.exec(status)?.[1];
    return {
      submittedAt: /^-?$/.test(written) ? undefined : fromEnglish(written),
      late: status.startsWith("Submitted") ? /\blate\b/.test(status) : undefined,
      // Moodle shows minutes only, and without seconds a due time lasts to the end of its minute.
      extendedTo: granted && asIso(fromEnglish(granted))?.slice(0, 16),
      isDraft: /^(Draft|Reopened)/.test(status) || undefined,
    };
  },

  write: worksheets,
};

/** A file that is not Unicode has lost its non-ASCII characters, so only the ASCII is compared. */
const wordsOf = (name: string, { sheet }: Gradebook) =>
  nameWords(name)
    .map((word) => (sheet.isUnicode ? word : word.replace(/[^a-z\d]/g, "")))
    .filter(Boolean);

const teamKey = (name: string, book: Gradebook) => wordsOf(name, book).join("");

/** Moodle 5.0 escapes a team's name as HTML, and then drops the ampersands: `R&D` becomes `Ramp;D`. */
function keysOfTeam(name: string, book: Gradebook): string[] {
  const escaped = name.replaceAll("&", "amp").replaceAll("<", "lt").replaceAll(">", "gt");
  return [...new Set([name, escaped].map((spelling) => teamKey(spelling, book)))];
}

/** A site may add to the name in the download. Under blind marking it is the word for "Participant". */
function isNamed({ name, row }: Student, inDownload: string, book: Gradebook): boolean {
  const [given, words] = [wordsOf(inDownload, book), wordsOf(name, book)];
  const anonymous = teamKey(row[0]?.value.replace(/\d+$/, "") ?? "", book);
  if (anonymous !== "" && given.join("") === anonymous) return true;
  return words.length > 0 && words.every((word) => given.includes(word));
}

/** The students by their teams, from the column in which most of these names are found. */
function teamsIn(book: Gradebook, unmatched: Person[]) {
  const wanted = new Set(unmatched.map(({ name = "" }) => teamKey(name, book)));
  const candidates = book.table.names.slice(0, book.column).flatMap((title, column) => {
    const members = book.students.map((student) => ({
      student,
      cell: student.row[column]?.value ?? "",
    }));
    const teams = groupBy(
      members.flatMap((member) => keysOfTeam(member.cell, book).map((key) => ({ ...member, key }))),
      ({ key }) => key,
    );
    teams.delete("");
    const found = /^Group$/i.test(title)
      ? Infinity
      : [...wanted].filter((key) => teams.has(key)).length;
    // The first two columns say who a person is.
    return column > 1 && found > 0 ? { teams, found } : [];
  });
  return candidates.sort((a, b) => b.found - a.found)[0]?.teams;
}
