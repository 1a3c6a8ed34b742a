import type { Body } from "./body.js";
import { sortRange } from "./order.js";

export interface Crossing {
  /** Undefined for a sensor of the level. */
  sensor: Body | undefined;
  /** The sensor's serial when it was crossed, or for one of the level the complement (~) of its slot. */
  serial: number;
}

const spare: Crossing[] = [];

/** The sensors that a body has moved into, since it may be out of them by the next `updateContacts`. */
export class Crossings {
  /** The first `count` are in use, and may repeat. */
  readonly list: Crossing[] = [];
  count = 0;

  add(sensor: Body | undefined, serial: number): void {
    if (this.count === this.list.length) this.makeRoom();
    const crossing = this.list[this.count++];
    crossing.sensor = sensor;
    crossing.serial = serial;
  }

  /** Drops repeats and deleted sensors, so that nothing piles up in a game that never updates contacts. */
  private makeRoom(): void {
    const { list } = this;
    sortRange(list, 0, list.length, bySerial, spare);
    this.count = 0;
    for (let i = 0; i < list.length; i++) {
      const crossing = list[i];
      if (!isCurrent(crossing) || (this.count > 0 && crossing.serial === list[this.count - 1].serial)) continue;
      list[i] = list[this.count];
      list[this.count++] = crossing;
    }
    while (list.length < 2 * this.count + 2) list.push({ sensor: undefined, serial: 0 });
  }
}

/** False once the sensor has been deleted, even if it was added again. */
export function isCurrent({ sensor, serial }: Crossing): boolean {
  return sensor === undefined || sensor.serial === serial;
}

function bySerial(a: Crossing, b: Crossing): number {
  return a.serial - b.serial;
}
