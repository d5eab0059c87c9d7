// GitHub Classroom's tests as Classroom runs them: one after another in one folder, each with its own set-up.
import { decodeOutput, filesOf } from "@goldleaf/base";
import { quote } from "shlex";
import { type ClassroomTest, readClassroom, withPoints } from "./classroom-tests.ts";
import type { Course, OwnGrader } from "./plan.ts";
import { withoutInstalls } from "./shell-lines.ts";

const folder = ".goldleaf-referee";

export function classroomGrader(course: Course): OwnGrader | undefined {
  const read = readClassroom(course);
  if (read === undefined) return undefined;
  const tests = withPoints(read.tests);
  const lineOf = ({ setup, run, input, givesPartCredit }: ClassroomTest, at: number) => {
    const command =
      run.replace(/^py\.?test\b/, "python3 -m pytest") + (givesPartCredit ? " -q -rA" : "");
    return `bash -c ${quote(withoutInstalls(setup))} < /dev/null >&2 &&
printf %s ${quote(input)} | bash -c ${quote(command)} > ${folder}/${at} && touch ${folder}/${at}.passed
cat ${folder}/${at} >&2`;
  };
  return {
    name: read.origin,
    line: [`mkdir ${folder}`, ...tests.map(lineOf)].join("\n"),
    layOut: (submitted) => new Map([...course.tree, ...submitted]),
    scoreIn({ files: made }) {
      const files = filesOf(made);
      const shareOf = (test: ClassroomTest, at: number) => {
        const output = decodeOutput(files.get(`${folder}/${at}`) ?? Buffer.alloc(0));
        if (test.givesPartCredit) return shareOfPassed(output);
        return Number(files.has(`${folder}/${at}.passed`) && isRight(output, test));
      };
      return tests.reduce((sum, test, at) => sum + test.points * shareOf(test, at), 0);
    },
  };
}

function isRight(printed: string, { golden, compare }: ClassroomTest): boolean {
  const [output, wanted] = [printed.replaceAll("\r\n", "\n").trim(), golden.replace(/\n$/, "")];
  if (golden === "") return true;
  if (compare === "pattern") return new RegExp(wanted).test(output);
  return compare === "trimmed" ? output === wanted : output.includes(wanted);
}

function shareOfPassed(pytestOutput: string): number {
  const verdicts = pytestOutput.match(/^(PASSED|FAILED|ERROR) /gm) ?? [];
  return verdicts.filter((verdict) => verdict === "PASSED ").length / (verdicts.length || 1);
}
