import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { LevelFile } from "../../player/level-file.js";
import { reasonOf } from "../files.js";

/** What the page is sent: the level's file, or why it cannot be read. */
export type Update = LevelFile | { name: string; error: string };

const ADDRESS = "127.0.0.1";
/** A site elsewhere can point a name of its own at this address. Refusing other names keeps the level from it. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** Serves the game page on loopback. Each open page is sent `read()` when it connects, and on each `publish`. */
export async function servePage(
  port: number,
  script: string,
  read: () => Update,
): Promise<{ url: string; publish: () => void }> {
  const page = `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>hitgrid play</title>
<body><script>${script}</script><script>hitgridPlayer.mountPage(document.body, { updates: "/updates" });</script></html>`;
  const listeners = new Set<ServerResponse>();
  const event = (): string => `data: ${JSON.stringify(read())}\n\n`;

  const server = createServer(({ url = "", headers }, response) => {
    const answer = (status: number, type: string) =>
      response.writeHead(status, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" });
    const [path] = url.split("?");
    if (!OWN_HOST.test(headers.host ?? "")) answer(403, "text/plain").end("Open this page as localhost.\n");
    else if (path === "/") answer(200, "text/html").end(page);
    else if (path === "/updates") {
      answer(200, "text/event-stream").write(event());
      listeners.add(response.on("close", () => listeners.delete(response)));
    } else answer(404, "text/plain").end("Not found.\n");
  });
  try {
    await once(server.listen(port, ADDRESS), "listening");
  } catch (cause) {
    throw new Error(`cannot listen on port ${port}: ${reasonOf(cause)}`, { cause });
  }

  return {
    url: `http://${ADDRESS}:${(server.address() as AddressInfo).port}/`,
    publish() {
      const text = event();
      for (const listener of listeners) listener.write(text);
    },
  };
}
