import type { ToolOptions } from '../types';

/** What the guard should know of each tool, by its name. */
export type OptionsByTool = Record<string, ToolOptions>;
