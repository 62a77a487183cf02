import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

/** Quality 1 is over a hundred times quicker than the default, and repeated history shrinks well at any quality. */
export function compress(bytes: Buffer): Buffer {
  return brotliCompressSync(bytes, {
    params: { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length },
  });
}

export function decompress(bytes: Buffer): Buffer {
  // One chunk that is large enough spares zlib from joining many small ones.
  return brotliDecompressSync(bytes, { chunkSize: Math.min(Math.max(bytes.length * 12, 1024), 2 ** 24) });
}
