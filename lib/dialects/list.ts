import { anthropicSdk } from './anthropic-sdk';
import { genAi } from './genai';
import { genAiEvents } from './genai-events';
import { headwater } from './headwater';
import { headwaterSdk } from './headwater-sdk';
import { langfuse } from './langfuse';
import { mastra } from './mastra';
import { mcp } from './mcp';
import { openInference } from './openinference';
import { openLlmetry } from './openllmetry';
import { openTelemetry } from './opentelemetry';
import { pydanticAi } from './pydantic-ai';
import { strands } from './strands';
import type { Content, Dialect, Identity, RecordedSpan, Role } from './types';
import { vercel } from './vercel';

/** Dialects mix on one span, so each field comes from the first that has it. A library precedes the convention it bends. */
const dialects: Dialect[] = [
  headwater,
  headwaterSdk,
  mastra,
  strands,
  anthropicSdk,
  pydanticAi,
  vercel,
  openInference,
  genAi,
  openLlmetry,
  genAiEvents,
  langfuse,
  mcp,
  openTelemetry,
];

export function fillIn<T extends object>(known: T, more: T | undefined): T {
  for (const key in more) known[key] ??= more[key];
  return known;
}

export function identifySpan(span: RecordedSpan): Identity {
  const identity: Identity = {};
  for (const dialect of dialects) fillIn(identity, dialect.identify?.(span));
  return identity;
}

export function readSpan(span: RecordedSpan, role: Role): Content {
  const content: Content = {};
  for (const dialect of dialects) fillIn(content, dialect.read?.(span, role));
  return content;
}
