import { resultContent } from './formats/results';
import type { Dialect } from './types';

/** What the Anthropic SDK's built-in tracing adds to the GenAI conventions. */
export const anthropicSdk: Dialect = {
  read({ attributes }) {
    const result = attributes['anthropic.tool_result.content'];
    const cut = Boolean(attributes['anthropic.content.truncated']) || undefined;
    return result === undefined && !cut ? undefined : { ...resultContent(result), cut };
  },
};
