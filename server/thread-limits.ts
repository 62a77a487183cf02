import type { ResourceLimits } from 'node:worker_threads';

export const resourceLimits: ResourceLimits = {
  // Just under 2 GiB. From there up, V8 lets a heap grow to four times what is in use before it collects, not twice.
  maxOldGenerationSizeMb: 2040,
  // The default is four times this, which takes 100 MB more and analyses no faster.
  maxYoungGenerationSizeMb: 48,
};
