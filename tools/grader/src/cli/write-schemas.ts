// Run by the build. The JSON Schemas for editors are made from the validators, so they cannot drift.
import { writeFileSync } from "node:fs";
import * as z from "zod";
import { assignmentSchema, caseSchema } from "#assignment";
import { vocabulary } from "#kinds";

const schemas = { assignment: assignmentSchema(vocabulary), case: caseSchema(vocabulary) };
for (const [name, schema] of Object.entries(schemas)) {
  const json = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
  writeFileSync(`dist/${name}.schema.json`, `${JSON.stringify(json, null, 2)}\n`);
}
