import { gunzipSync, unzlibSync } from "fflate";
import { matchesChecksum } from "./checksums.js";
import { unzstd } from "./zstd.js";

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
  return unzstd(packed, out, overflow);
}
