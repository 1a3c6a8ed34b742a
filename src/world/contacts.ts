import type { Box } from "../geometry/box.js";
import type { Contact, MoveResult } from "./types.js";

/** Contact objects that reused results had no more use for. */
const spare: Contact<Box | undefined>[] = [];

/** A result's contact to fill in: one that it has, or the next. */
export function contactAt(result: MoveResult<Box | undefined>, index: number): Contact<Box | undefined> {
  const { contacts } = result;
  if (index === contacts.length) contacts.push(spare.pop() ?? { other: undefined, time: 0.5, normalX: 0, normalY: 0 });
  return contacts[index];
}

/** Drops the contacts past `count`. Setting the length would free the array's storage, to be allocated again. */
export function keepContacts({ contacts }: MoveResult<Box | undefined>, count: number): void {
  while (contacts.length > count) {
    const contact = contacts.pop() as Contact<Box | undefined>;
    contact.other = undefined;
    spare.push(contact);
  }
}
