import type { CSSProperties } from 'react';
import type { SourceKind } from '@/lib/lineage/types';
import type { Severity } from '@/lib/rules/types';

/** The name of a colour in tokens.css. */
export type Tone = 'muted' | 'accent' | 'good' | 'warn' | 'bad' | Severity | `source-${SourceKind | 'none'}`;

export const colorOf = (tone: Tone): string => `var(--color-${tone})`;

export const fillOf = (tone: Tone): string => `var(--color-${tone}-fill, ${colorOf(tone)})`;

/** Sets `--tone`, which `.tinted`, `.highlight` and utilities such as `text-(--tone)` read. */
export const toneStyle = (tone: Tone): CSSProperties => ({ '--tone': colorOf(tone) }) as CSSProperties;

export const sourceTone = (kind: SourceKind | undefined): Tone => `source-${kind ?? 'none'}`;
