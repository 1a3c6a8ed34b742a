import { Heap, type Ranked } from "./heap.js";

/** Each state taken from an area adds this to the rank of those that are left in it. */
const CROWDING = 2;

/** An area's place in one of the two queues. */
class Ticket<T extends Ranked> {
  rank = 0.5;
  slot = -1;

  constructor(readonly area: Area<T>) {}
}

class Area<T extends Ranked> {
  taken = 0;
  readonly states = new Heap<T>();
  readonly byPromise: Ticket<T> = new Ticket(this);
  readonly byNeglect: Ticket<T> = new Ticket(this);
}

/** The states that a search has yet to expand, by area. An area that is emptied leaves a queue on reaching its head. */
export class Frontier<T extends Ranked> {
  size = 0;

  private readonly areas = new Map<number, Area<T>>();
  private readonly promising = new Heap<Ticket<T>>();
  private readonly neglected = new Heap<Ticket<T>>();

  add(areaKey: number, state: T): void {
    let area = this.areas.get(areaKey);
    if (!area) {
      area = new Area();
      this.areas.set(areaKey, area);
    }
    area.states.place(state);
    this.size++;
    if (area.states.first === state) this.rank(area);
  }

  /** The state of lowest rank, counting its area's crowding. There must be one. */
  takeBest(): T {
    return this.takeFrom(this.promising);
  }

  /** The best state of the area from which the fewest have been taken. There must be one. */
  takeNeglected(): T {
    return this.takeFrom(this.neglected);
  }

  private takeFrom(queue: Heap<Ticket<T>>): T {
    while (queue.first?.area.states.first === undefined) queue.takeFirst();
    const { area } = queue.first;
    const state = area.states.takeFirst();
    area.taken++;
    this.size--;
    this.rank(area);
    return state;
  }

  private rank({ states, taken, byPromise, byNeglect }: Area<T>): void {
    if (!states.first) return;
    byPromise.rank = states.first.rank + CROWDING * taken;
    // Among areas that are equally neglected, the more promising comes first.
    byNeglect.rank = taken + states.first.rank / 1000;
    this.promising.place(byPromise);
    this.neglected.place(byNeglect);
  }
}
