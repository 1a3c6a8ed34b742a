import { gunzipSync, unzlibSync } from "fflate";
import { Decompress } from "fzstd";
import { matchesChecksum } from "./checksums.js";

/** The reference decoder's default. A frame may ask for 2 GB, which the library would copy after every block. */
const MAX_ZSTD_WINDOW = 2 ** 27;

/** Decodes base64 and expands it. Memory follows `size`, whatever the data holds: more than that throws. */
export function unpack(base64: string, compression: string, size: number): Uint8Array {
  const binary = atob(base64);
  const packed = new Uint8Array(binary.length);
  for (let i = 0; i < packed.length; i++) packed[i] = binary.charCodeAt(i);
  // The spare byte tells data that overflows from data that fits exactly.
  const bytes = compression ? expand(packed, compression, new Uint8Array(size + 1)) : packed;
  if (bytes.length > size) throw overflow();
  if (!matchesChecksum(packed, compression, bytes)) throw new Error("its checksum does not match");
  return bytes;
}

function overflow(): RangeError {
  return new RangeError("it expands past the size limit set by its width and height");
}

/** Fills `out` as far as the data goes or as far as there is room, and returns the filled part. */
function expand(packed: Uint8Array, compression: string, out: Uint8Array<ArrayBuffer>): Uint8Array {
  if (compression === "zlib") return unzlibSync(packed, { out });
  if (compression === "gzip") return gunzipSync(packed, { out });
  if (compression !== "zstd") throw new Error("the compression must be gzip, zlib or zstd");
  if (zstdWindow(packed) > Math.max(MAX_ZSTD_WINDOW, out.length)) throw new RangeError("its window is over 128 MiB");
  let length = 0;
  const decoder = new Decompress((block) => {
    if (length + block.length >= out.length) throw overflow();
    out.set(block, length);
    length += block.length;
  });
  decoder.push(packed, true);
  return out.subarray(0, length);
}

/** The window that a frame's header asks for, to within a factor of two. Sizes under 64 KiB count as 0. */
function zstdWindow(frame: Uint8Array): number {
  const singleSegment = frame[4] & 0x20;
  if (!singleSegment) return 2 ** (10 + (frame[5] >> 3));
  const hasLongSize = frame[4] & 0x80;
  return hasLongSize ? frame[8] * 2 ** 24 + frame[7] * 2 ** 16 : 0;
}
