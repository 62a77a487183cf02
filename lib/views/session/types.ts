import type { Field, Lineage, MatchKind, SourceKind } from '@/lib/lineage/types';
import type { Finding, Severity } from '@/lib/rules/types';
import type { Masked } from '@/lib/sensitive/mask';
import type { ContextLevel, Decision, Session, Step } from '@/lib/session/types';
import type { Excerpt, TextRange } from '../excerpt';
import type { PlanView } from './plan';

export type Mask = (text: string) => Masked;

/** What every view of a session is made from. Nothing in it may reach a page except through `mask`. */
export interface ViewedSession {
  session: Session;
  lineage: Lineage;
  findings: Pick<Finding, 'rule' | 'severity' | 'facts' | 'sink' | 'source' | 'hops'>[];
  mask: Mask;
}

/** A range of a field, or all of it. It is free of content, so it can stand in a URL: see `addressOf`. */
export interface Selection extends Partial<TextRange> {
  step: string;
  path: string;
}

export interface FragmentView extends TextRange {
  /** The kind of its likeliest source. Absent when it is unsourced. */
  kind?: SourceKind;
}

export interface FieldView {
  /** Its address, for a `Selection`. */
  path: string;
  /** Its JSON Pointer. */
  label: Masked;
  type: Field['type'];
  excerpt: Excerpt;
  fragments: FragmentView[];
}

/** A run of a step's fields. */
export interface FieldsView {
  first: number;
  total: number;
  fields: FieldView[];
}

/** What a step is called wherever it is shown. */
export interface StepName {
  step: string;
  role: SourceKind | 'reply' | 'argument' | 'reasoning' | 'plan' | 'guard';
  /** The tool or retriever. */
  tool?: Masked;
  /** Counts the user's messages, from 1. */
  turn: number;
}

export interface FindingView {
  rule: string;
  title: string;
  severity: Severity;
  sentence: string;
  selection?: Selection;
}

export interface StepView extends StepName, FieldsView {
  kind: Step['kind'];
  time: number;
  subAgent?: Masked;
  findings: FindingView[];
  /** Of a guard step. */
  decision?: Pick<Decision, 'stage' | 'outcome' | 'enforced'> & { reasons: Masked[] };
  /** Of a plan step. */
  plan?: PlanView;
  /** Of a context step. */
  declared?: { name: Masked; source?: Masked; level?: ContextLevel; inPrompt: boolean }[];
}

/** A range of a step, with enough around it to read. */
export interface PlaceView extends StepName, TextRange {
  path: string;
  label: Masked;
  /** The range's own text, cut short. */
  quote: Excerpt;
  /** Its field, among the fields next to it. */
  around: FieldsView;
}

export interface SourceView extends PlaceView {
  role: SourceKind;
  match: MatchKind;
}
