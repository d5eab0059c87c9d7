// Finds the submissions in a class's download.

export { findSubmissions } from "./find-submissions.ts";
