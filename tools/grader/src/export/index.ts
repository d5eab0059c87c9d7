// Makes the students' copy of an assignment.

export { studentCopy } from "./student.ts";
