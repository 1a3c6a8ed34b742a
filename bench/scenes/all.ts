import { createRequire } from "node:module";
import { atlasRecipes } from "./atlas.js";
import { synthetic } from "./synthetic.js";

/** Every scene, for programs in Node. */
export const recipes = {
  ...synthetic,
  ...atlasRecipes(createRequire(import.meta.url)("us-atlas/counties-albers-10m.json")),
};
