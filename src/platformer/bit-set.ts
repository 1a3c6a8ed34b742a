/** A set of small whole numbers, 32 to a word. */
export class BitSet {
  readonly words: Int32Array;

  constructor(capacity: number) {
    this.words = new Int32Array(Math.ceil(capacity / 32));
  }

  has(member: number): boolean {
    return (this.words[member >> 5] & (1 << member)) !== 0;
  }

  add(member: number): void {
    this.words[member >> 5] |= 1 << member;
  }

  delete(member: number): void {
    this.words[member >> 5] &= ~(1 << member);
  }
}
