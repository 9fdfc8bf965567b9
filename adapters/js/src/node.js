// The entry point for Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";
import { initWith } from "./instance.js";

export * from "./index.js";
export const init = initWith(readFile);
