// The --out folder: the stored class, marks.csv, lateness, and publishing.

export { requireSameGroups } from "./add.ts";
export { ClassStore } from "./class-store.ts";
export { OutFolder } from "./out-folder.ts";
export { type Publication, type PublishRequest, publish, readMarks } from "./publish.ts";
export { readEarlierClass, saveClass, withMissingTimes } from "./save-class.ts";
export { gradedGroups, type StoredClass, type StoredResult, schemeOf } from "./stored-class.ts";
