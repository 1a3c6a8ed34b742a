import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHECKOUT, run } from "./shell.js";

/** Packs the package once for all the tests, in a folder outside the checkout that also holds their projects. */
export default async function pack({ provide }) {
  const scratch = await mkdtemp(join(tmpdir(), "hitgrid-"));
  const output = await run(CHECKOUT, "npm", "pack", "--silent", "--pack-destination", scratch);
  provide("scratch", scratch);
  provide("tarball", join(scratch, output.trim().split("\n").at(-1)));
  return () => rm(scratch, { recursive: true });
}
