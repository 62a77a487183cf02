import type { ResourceLimits } from 'node:worker_threads';

/** Just under 2 GiB. From there up, V8 lets a heap grow to four times what is in use before it collects, not twice. */
export const resourceLimits: ResourceLimits = { maxOldGenerationSizeMb: 2040 };
