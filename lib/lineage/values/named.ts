import { dateKeys } from './dates';
import { measured } from './numbers';
import { timeKey } from './times';
import { unitOfName } from './units';
import type { Value } from './value';

const MOMENT_NAME =
  /(?:time|date|stamp|created|updated|expires|_at|[a-z]At|\bts|start|\bend|\bdue|\bdt|sunrise|sunset|时间|日期)\w{0,6}$/i;
const DAY_NAME = /(?:date|day|\bdt|\bdue|日期?)\w{0,6}$/i;
const PACKED_DATE = /^((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)$/;
/** Reading a path's end copies all of it. */
const MAX_PATH_LENGTH = 160;
const MINOR_UNIT_NAME = /(?:cents|amount|minor)\w{0,10}$/i;

/** Adds what a bare number means by its field's name: a moment since 1970, a date without separators, an amount in cents, or a measure. */
export function readByName(value: Value, path: string): void {
  if (path.length > MAX_PATH_LENGTH) return;
  const number = Number(value.key);
  const name = path.slice(-24);
  const seconds = number > 1e11 ? number / 1000 : number;
  const packed = value.key.length === 8 && DAY_NAME.test(name) && PACKED_DATE.exec(value.key);
  if (packed) {
    const { key, offers = [] } = dateKeys(packed[1], Number(packed[2]), Number(packed[3]));
    value.offers = [key, ...offers];
  } else if (seconds > 9e8 && seconds < 4e9 && MOMENT_NAME.test(name)) {
    const date = new Date(seconds * 1000);
    const { key, offers = [] } = dateKeys(date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate());
    value.offers = [key, ...offers, timeKey(date.getUTCHours(), date.getUTCMinutes())];
  } else if (Number.isInteger(number) && MINOR_UNIT_NAME.test(name)) {
    value.offers = [...(value.offers ?? []), `cents ${value.key}`];
  } else {
    const measure = unitOfName(name);
    if (measure) measured(value, value.key, measure);
  }
}
