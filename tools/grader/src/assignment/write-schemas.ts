// Run by the build: JSON Schemas for editors, made from the validators so that they cannot drift.
import { writeFileSync } from "node:fs";
import * as z from "zod";
import { assignmentSchema, caseSchema } from "./schema.ts";

for (const [name, schema] of Object.entries({ assignment: assignmentSchema, case: caseSchema })) {
  const json = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
  writeFileSync(`dist/${name}.schema.json`, `${JSON.stringify(json, null, 2)}\n`);
}
