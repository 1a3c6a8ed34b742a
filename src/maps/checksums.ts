/** The most bytes whose Adler sums stay below 2^31. */
const ADLER_RUN = 3800;
const ADLER_MODULUS = 65521;
const CRC_POLYNOMIAL = 0xedb88320;

const CRC_TABLE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? CRC_POLYNOMIAL ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** Checks the trailer of zlib or gzip data. The inflater does not, so a damaged byte could give wrong tiles. */
export function matchesChecksum(packed: Uint8Array, compression: string, bytes: Uint8Array): boolean {
  const view = new DataView(packed.buffer, packed.byteOffset);
  if (compression === "zlib") return view.getInt32(packed.length - 4) === adler32(bytes);
  return compression !== "gzip" || view.getInt32(packed.length - 8, true) === crc32(bytes);
}

function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let i = 0; i < bytes.length; ) {
    for (const end = Math.min(i + ADLER_RUN, bytes.length); i < end; i++) {
      low = (low + bytes[i]) | 0;
      high = (high + low) | 0;
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  return (high << 16) | low;
}

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc;
}
