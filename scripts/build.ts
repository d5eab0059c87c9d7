import { build } from "./lib/repo.ts";

await build();
