// Turns each request into a call on the session, and each outcome into a reply.
import { messageOf } from "../terminal.js";
import { type Body, joinItems, Refusal, Request, Status, splitItems } from "./protocol.js";
import { Session } from "./session.js";

export class Responder {
  private session: Session | undefined;

  /** Never throws: a refused request changes nothing, and the next may follow. */
  async answer(code: number, body: Buffer): Promise<{ status: number; body: Body }> {
    try {
      return { status: Status.done, body: await this.perform(code, body) };
    } catch (error) {
      const status = error instanceof Refusal ? error.status : Status.refused;
      return { status, body: [Buffer.from(messageOf(error))] };
    }
  }

  private perform(code: number, body: Buffer): Body | Promise<Body> {
    switch (code) {
      case Request.open:
        this.session = new Session(parse(body));
        return [Buffer.from(JSON.stringify(this.session.describe()))];
      case Request.reset:
        return this.opened().reset(parse(body));
      case Request.step:
        return this.opened().step(body);
      case Request.snapshot:
        return [joinItems(this.opened().snapshot())];
      case Request.restore:
        return this.opened().restore(splitItems(body));
      case Request.render:
        return this.opened().render(parse(body));
      case Request.replay:
        return this.opened().saveReplay(parse(body));
      case Request.echo:
        return [body];
      default:
        throw new RangeError(`Unknown request ${code}`);
    }
  }

  private opened(): Session {
    if (!this.session) throw new Error("No environments are open: send an open request first");
    return this.session;
  }
}

function parse<T>(body: Buffer): T {
  const value = JSON.parse(body.toString());
  if (typeof value !== "object" || value === null) throw new TypeError("The request's body must be a JSON object");
  return value;
}
