import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeRequest } from '@/lib/otlp/decode';

const FOLDER = join(import.meta.dirname, '../fixtures/traces');

export const CAPTURES = readdirSync(FOLDER).filter((name) => name !== 'README.md');

export function loadCapture(name) {
  const requests = readdirSync(join(FOLDER, name))
    .sort()
    .map((file) => {
      const body = readFileSync(join(FOLDER, name, file));
      return decodeRequest(
        body,
        file.includes('.logs.') ? 'logs' : 'traces',
        file.endsWith('.pb') ? 'protobuf' : 'json',
      );
    });
  return { spans: requests.flatMap(({ spans }) => spans), logs: requests.flatMap(({ logs }) => logs) };
}
