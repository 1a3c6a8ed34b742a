import { watchFile } from "node:fs";
import { basename } from "node:path";
import { loadLevel } from "../../platformer/index.js";
import { readFile, readPlayerScript } from "../files.js";
import { isShipped, openLevel } from "../levels.js";
import type { LevelOptions } from "../options.js";
import { messageOf, say } from "../terminal.js";
import { servePage, type Update } from "./server.js";

/** Polling follows the path, so it sees editors that save by renaming, as well as links and network drives. */
const POLL_MILLISECONDS = 100;

export async function runPlay(
  path: string,
  { legend, set, port = 0 }: LevelOptions & { port?: number },
): Promise<void> {
  // A fault at the start is bad input. One that is saved later is shown in the page, until it is mended.
  openLevel(path, legend);
  const name = basename(path);
  const shipped = isShipped(path);
  const read = (): Update => {
    if (shipped) return { name, text: loadLevel(path).text, settings: set };
    try {
      return readFile(path, (text) => ({ name, text, legend, settings: set }));
    } catch (error) {
      return { name, error: messageOf(error) };
    }
  };

  const { url, publish } = await servePage(port, readPlayerScript(), read);
  if (!shipped) watchFile(path, { interval: POLL_MILLISECONDS }, publish);
  say(`Playing ${path} at ${url}`);
  say(shipped ? "Press Ctrl+C to stop." : "Save the file to reload it. Press Ctrl+C to stop.");
}
