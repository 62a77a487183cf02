export interface Progress {
  advance(bytes: number): void;
  /** Shows the latest figures, if enough time has passed. */
  update(detail?: string): void;
  /** Call before printing anything else. */
  clear(): void;
}

/** Silent for the first second, so that small jobs print nothing but their result. */
export function createProgress(totalBytes: number): Progress {
  const { stderr } = process;
  let read = 0;
  let nextAt = performance.now() + 1000;
  let isShown = false;

  function clear(): void {
    if (isShown) stderr.write('\r\x1b[K');
    isShown = false;
  }

  function update(detail?: string): void {
    if (performance.now() < nextAt) return;
    nextAt = performance.now() + (stderr.isTTY ? 100 : 2000);
    const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
    const line = `Read ${megabytes(read)} of ${megabytes(Math.max(read, totalBytes))} MB${detail ? `, ${detail}` : ''}`;
    clear();
    stderr.write(stderr.isTTY ? line : `${line}\n`);
    isShown = stderr.isTTY;
  }

  return {
    advance(bytes) {
      read += bytes;
      update();
    },
    update,
    clear,
  };
}
