// Reading and writing the user's files, with errors that name the file.
import { existsSync, mkdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import { messageOf } from "./terminal.js";

/** Far above any level or replay. A larger file is refused unread. */
const MAX_FILE_BYTES = 64 * 2 ** 20;

/** Reads a file of text and parses it. Any error, of either step, starts with the file's name. */
export function readFile<T>(path: string, parse: (text: string) => T): T {
  try {
    const { size } = statSync(path);
    if (size > MAX_FILE_BYTES)
      throw new Error(`the file is too large, at ${size} bytes: the limit is ${MAX_FILE_BYTES}`);
    return parse(new TextDecoder().decode(readFileSync(path)));
  } catch (cause) {
    throw new Error(`${path}: ${reasonOf(cause)}`, { cause });
  }
}

/** The game page's bundle, which the build puts beside the compiled code. */
export function readPlayerScript(): string {
  return readFileSync(new URL("../player/page.js", import.meta.url), "utf8");
}

/** Writes a file whole or not at all, and makes its folder if need be. */
export async function writeFile(path: string, text: string): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  try {
    mkdirSync(dirname(path), { recursive: true });
    await writeFileAtomic(path, text);
  } catch (cause) {
    throw new Error(`cannot write ${path}: ${reasonOf(cause)}`, { cause });
  }
}

/** Throws if a file that is to be written is one of those that were read, under whatever name. */
export function refuseToOverwrite(output: string, inputs: readonly string[]): void {
  if (!existsSync(output)) return;
  const target = realpathSync(output);
  if (inputs.some((input) => existsSync(input) && realpathSync(input) === target)) {
    throw new Error(`${output} is a level that was given as input: choose another name for the output`);
  }
}

/** The system's own words for its errors, without the code, call and path that Node puts around them. */
export function reasonOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}
