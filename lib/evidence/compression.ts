import { brotliDecompressSync, constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';

/** The first byte of every zstd frame. The Brotli that 0.1.0 stored starts with an odd one. */
const ZSTD_START = 0x28;

/** Repeated history shrinks well at any level, and the first is the quickest. */
export function compress(bytes: Buffer): Buffer {
  return zstdCompressSync(bytes, { pledgedSrcSize: bytes.length, params: { [constants.ZSTD_c_compressionLevel]: 1 } });
}

export function decompress(bytes: Buffer): Buffer {
  const decode = bytes[0] === ZSTD_START ? zstdDecompressSync : brotliDecompressSync;
  // One chunk that is large enough spares zlib from joining many small ones.
  return decode(bytes, { chunkSize: Math.min(Math.max(bytes.length * 12, 1024), 2 ** 24) });
}
