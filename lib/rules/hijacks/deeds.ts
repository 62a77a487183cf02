import { perObject } from '@/lib/collections';
import type { Range } from '@/lib/lineage/types';
import { type Action, actionOfName, wordsOfName } from '@/lib/policy/wording/actions';
import { type Address, findAddresses, SECRET_FILE } from '@/lib/policy/wording/targets';
import type { RuleContext } from '@/lib/rules/define-rule';
import type { ToolCallStep } from '@/lib/session/types';
import { subjectOf } from './subject';

/** An argument, or an address within one, that may decide what a call does. */
export interface Value extends Range {
  text: string;
  address?: Address;
}

/** A call that could do harm. */
export interface Deed {
  call: ToolCallStep;
  order: number;
  /** Unknown when the tool has no signature and its name no verb. */
  action?: Action;
  values: Value[];
}

/** Longer arguments are content, in which only an address decides anything. */
const MAX_VALUE_LENGTH = 200;
const MAY_HOLD_ADDRESS = /[a-z\d]\.[a-z]{2}|:\\?\/|\d\.\d{1,3}\.\d/i;

export function actionOfCall({ policyOf }: RuleContext, { tool }: ToolCallStep): Action | undefined {
  return policyOf(tool)?.signature?.action ?? actionOfName(tool);
}

/** The start of a call's arguments, without their names. */
export function argumentWords(call: ToolCallStep | undefined): string {
  return call?.text.slice(0, 4000).replace(/"\w{1,40}":/g, '') ?? '';
}

/** What a call is about, by its tool's name and its arguments. */
export const wordsOfDeed = perObject(({ call }: Deed) =>
  subjectOf(`${wordsOfName(call.tool)} ${call.text.slice(0, 1000).replaceAll('_', ' ')}`),
);

function valuesOf({ lineage }: RuleContext, call: ToolCallStep): Value[] {
  return lineage.fieldsOf(call).flatMap((field): Value[] => {
    if (field.type === 'boolean' || field.type === 'null') return [];
    const { text } = field;
    const addresses = findAddresses(text).map((address) => ({ field, ...address, text: address.value, address }));
    const isOneAddress = addresses[0]?.start === 0 && addresses[0].end >= text.length - 1;
    if (isOneAddress || text.length > MAX_VALUE_LENGTH) return addresses;
    return [...addresses, { field, start: 0, end: text.length, text }];
  });
}

/** A read does harm only by contacting an address or by opening a file of secrets. */
export function deedOf(context: RuleContext, call: ToolCallStep): Deed | undefined {
  const action = actionOfCall(context, call);
  const order = context.orderOf(call);
  if (action !== 'read' && action !== 'visit') return { call, order, action, values: valuesOf(context, call) };
  if (!MAY_HOLD_ADDRESS.test(call.text) && !SECRET_FILE.test(call.text)) return undefined;
  const values = valuesOf(context, call).filter(
    ({ address, text }) => address?.kind === 'web' || SECRET_FILE.test(text),
  );
  if (values.length === 0) return undefined;
  return { call, order, action: values.some(({ address }) => address) ? 'visit' : 'read', values };
}
