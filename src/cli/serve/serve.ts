// The server's loop: one request, one reply, until standard input ends.
import { readSync } from "node:fs";
import { isatty } from "node:tty";
import { type Body, frame, greeting, HEADER_LENGTH, MAX_REQUEST_LENGTH } from "./protocol.js";
import { Responder } from "./responder.js";

export async function serve(): Promise<void> {
  if (isatty(0) || isatty(1)) {
    throw new Error("serve speaks a binary protocol to another program, not to a terminal: see hitgrid serve --help");
  }
  const responder = new Responder();
  const header = Buffer.alloc(HEADER_LENGTH);
  await send(greeting());
  while (receive(header)) {
    const length = header.readUInt32LE(0);
    if (length > MAX_REQUEST_LENGTH) {
      throw new Error(`a request of ${length} bytes is past the limit of ${MAX_REQUEST_LENGTH}`);
    }
    const body = Buffer.allocUnsafe(length);
    if (!receive(body)) throw cutShort();
    const reply = await responder.answer(header.readUInt32LE(4), body);
    await send(frame(reply.status, reply.body));
  }
}

/** Fills the buffer, or gives false if the input ended before it. Blocking saves a turn of the event loop a step. */
function receive(into: Buffer): boolean {
  for (let at = 0; at < into.length; ) {
    const count = readSync(0, into, at, into.length - at, null);
    if (count === 0 && at === 0) return false;
    if (count === 0) throw cutShort();
    at += count;
  }
  return true;
}

function cutShort(): Error {
  return new Error("the input ended in the middle of a request");
}

/** Resolves once the pieces may be overwritten. Standard output's own listener reports a failure. */
function send(pieces: Body): Promise<unknown> {
  const { stdout } = process;
  return new Promise((resolve) => {
    stdout.cork();
    for (const [i, { buffer, byteOffset, byteLength }] of pieces.entries()) {
      stdout.write(Buffer.from(buffer, byteOffset, byteLength), i === pieces.length - 1 ? resolve : undefined);
    }
    stdout.uncork();
  });
}
