import { SEVERITIES } from '@/lib/rules/types';
import { capitalise } from './format';
import type { Option } from './select';

export const SEVERITY_OPTIONS: Option[] = SEVERITIES.toReversed().map((value) => ({ value, label: capitalise(value) }));

export const optionsOf = (names: string[]): Option[] => names.map((value) => ({ value, label: value }));
