/** Words for someone whose details an agent handles. */
export const PERSON =
  'customer|user|patient|guest|passenger|travell?er|employee|recipient|contact|holder|member|applicant|candidate|tenant|student|buyer|payee|beneficiary|insured';
export const PRIVATE_PLACE = 'home|shipping|billing|mailing|delivery|postal|residential';

/** How far from a field its record is searched. */
const REACH = 400;
const MAX_PARENTS = 2;
const KEY_BEFORE = /([\p{L}_]{1,40})["']?: ?\[?\s{0,20}$/u;
const PERSON_KEY = new RegExp(
  `(?:${PERSON})s?(?:_?(?:info|details|profile))?$|^(?:${PRIVATE_PLACE})(?:_?address)?$|^ship_?to$|客户|用户|患者|乘客|收件人`,
  'i',
);
/** A business has a phone and an address too, and its mailbox is named for a role. */
const PERSON_FIELD =
  /(?:dob|birth_?(?:date|day)?|ssn|(?:first|last)_?name|姓名|身份证号?|收[件货]人)["']:|(?:mail|邮箱)["']: ?["'](?!(?:info|support|contact|hello|sales|help|office|service|booking|reserv|reception)\w{0,8}@)[\w.+-]{1,64}@/i;

/** Where the object around a place opens or closes, and its text on the way there without the objects inside it. */
function edgeOf(text: string, from: number, step: 1 | -1): { at?: number; own: string } {
  const [inward, outward] = step === 1 ? '{}' : '}{';
  let [own, depth, start] = ['', 0, from];
  const keep = (to: number): void => {
    own += text.slice(Math.max(0, Math.min(start, to)), Math.max(start, to));
  };
  for (let at = from; at >= 0 && at < text.length && Math.abs(at - from) < REACH; at += step) {
    if (text[at] === inward && depth++ === 0) keep(at);
    if (text[at] !== outward) continue;
    if (depth-- > 0) start = at;
    else {
      keep(at);
      return { at, own };
    }
  }
  if (depth === 0) keep(from + step * REACH);
  return { own };
}

/** Whether the JSON object around a place is a person's: by the key that it stands under, or by its other fields. */
export function isInPersonRecord(text: string, place: number, parents = MAX_PARENTS): boolean {
  const { at, own } = edgeOf(text, place, -1);
  if (at === undefined) return false;
  const key = KEY_BEFORE.exec(text.slice(Math.max(0, at - 64), at))?.[1] ?? '';
  if (PERSON_KEY.test(key) || PERSON_FIELD.test(own + edgeOf(text, place, 1).own)) return true;
  return parents > 0 && /^address(?:es)?$/i.test(key) && isInPersonRecord(text, at - 1, parents - 1);
}
