import type { Box } from "../geometry/box.js";
import type { Contact, MoveResult } from "./types.js";

/** In place of a side, for a contact that has no normal. */
export const NO_SIDE = 4;

/** Contact objects that reused results had no more use for. */
const spare: Contact<Box | undefined>[] = [];

/** Fills in one of a result's contacts, or the next, as met at time 0 on this side of `other`. */
export function setContact(
  { contacts }: MoveResult<Box | undefined>,
  index: number,
  other: Box | undefined,
  side: number,
): Contact<unknown> {
  if (index === contacts.length) contacts.push(spare.pop() ?? { other, time: 0.5, normalX: 0, normalY: 0 });
  const contact = contacts[index];
  contact.other = other;
  contact.time = 0;
  contact.normalX = +(side === 2) - +(side === 0);
  contact.normalY = +(side === 3) - +(side === 1);
  return contact;
}

/** Completes a result that has `count` contacts. Setting the length would free the storage, to be allocated again. */
export function finishResult(result: MoveResult<Box | undefined>, count: number, grounded: boolean): void {
  const { contacts } = result;
  while (contacts.length > count) {
    const contact = contacts.pop() as Contact<Box | undefined>;
    contact.other = undefined;
    spare.push(contact);
  }
  result.grounded = grounded;
  result.crushed = false;
}
