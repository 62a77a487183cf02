import type { FieldChange, PromptInput } from '@/lib/context/types';

export const SEGMENTS: Record<PromptInput['segment'], string> = {
  'system-prompt': 'System prompt',
  'tool-definitions': 'Tool definitions',
  history: 'History',
  'user-message': 'User message',
  'tool-result': 'Tool result',
  document: 'Document',
};

export const CHANGES: Record<FieldChange['change'], string> = {
  entered: 'entered the prompt',
  withheld: 'is now withheld',
  left: 'left the prompt',
  level: 'was declared with another level',
  source: 'came from another source',
};

/** What has come in since the call before. The other segments are in every call. */
export const isNew = ({ segment }: PromptInput): boolean =>
  segment === 'user-message' || segment === 'tool-result' || segment === 'document';

export const shortKey = (key: string): string => key.slice(0, 8);
