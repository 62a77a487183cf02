import { compress, decompress } from '@/lib/evidence/compression';
import type { AuditedCall } from './types';

export type CallDetails = Pick<
  AuditedCall,
  'traceId' | 'step' | 'number' | 'model' | 'subAgent' | 'carried' | 'inputs' | 'changes'
>;

export const packCalls = (calls: CallDetails[]): Buffer => compress(Buffer.from(JSON.stringify(calls)));
export const unpackCalls = (packed: Buffer): CallDetails[] => JSON.parse(decompress(packed).toString());
