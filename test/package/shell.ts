import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a program as a user's shell would, and gives its output. If it fails, the error has all that it printed. */
export async function run(cwd, program, ...args) {
  // Vitest sets NODE_ENV to "test", which would make Vite build for development.
  const env = { ...process.env, NODE_ENV: undefined };
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}
