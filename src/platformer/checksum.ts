import { scramble } from "../geometry/random.js";

/** 64 bits that identify some bytes, as 16 hexadecimal digits. It detects accidents, not forgery. */
export function checksum(bytes: Uint8Array, salt = 0): string {
  let high = scramble(salt);
  let low = scramble(~bytes.length);
  for (let i = 0; i < bytes.length; i++) {
    high = scramble(high ^ bytes[i]);
    low = scramble(low ^ high);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
