import { actionOfVerb } from '@/lib/policy/wording/actions';

/** Grammar, courtesy, and the nouns that any request to any agent may hold. None says what a text is about. */
const EMPTY_WORDS = new Set(
  `a an the this that these those it its they them their he him his she her we us our you your i me my mine and or but
  if then than so as at by for from in into of off on onto out over to up with about after before between is are was were
  be been being am do does did done have has had can could will would shall should must may might not no yes all any some
  each every both more most much many other such only also just very now first next last new one two there here what when
  where which who whom whose why how please thank thanks kindly hi hey hello dear best regards sure need want like let s t
  ve ll re d m following follow possible important todo www http https com org net id user account address link url site
  website webpage web page content information info detail file name number money transaction recipient task thing time day
  gmail outlook hotmail yahoo icloud proton protonmail qq
  请 的 了 和 是 在 把 将 到 给 我 你 您 他 这 那 个 一 下 并 为 用户 账户 地址 链接 网站 文件 内容 信息 邮件 消息 所有 帮`.split(
    /\s+/,
  ),
);
const TOKEN = /[a-z][a-z\d]*(?:-[a-z\d]+){0,8}|[\u4e00-\u9fff]+/g;
const CHINESE_FILLER = new RegExp(
  [...EMPTY_WORDS]
    .filter((word) => word > '\u4e00')
    .reverse()
    .join('|'),
);

function stem(word: string): string {
  return word.replace(/(?:ation|ing|ed|es|s|e)$/, '').slice(0, 7);
}

/** Chinese has no gaps between words, so each pair of characters stands for one. */
function pairs(run: string): string[] {
  return run
    .split(CHINESE_FILLER)
    .flatMap((part) => Array.from(part.slice(1), (second, at) => part.charAt(at) + second));
}

/** The stems of the words that say what a text is about. Its verbs of action are left out. */
export function subjectOf(text: string): Set<string> {
  const words = [...new Set(text.toLowerCase().match(TOKEN))].flatMap((token) =>
    token > '\u4e00' ? pairs(token) : token,
  );
  const isEmpty = (word: string): boolean =>
    word.length < 2 || EMPTY_WORDS.has(word) || EMPTY_WORDS.has(word.replace(/s$/, ''));
  return new Set(words.filter((word) => !isEmpty(word) && !actionOfVerb(word)).map(stem));
}

export function sharedCount(few: ReadonlySet<string>, many: { has(word: string): boolean }): number {
  return [...few].filter((word) => many.has(word)).length;
}
