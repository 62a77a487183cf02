export function wordList(words: string): string[] {
  return words.trim().split(/\s+/);
}

/** Words that say nothing about where a text came from. Apostrophes are left out, as in tokens. */
export const COMMON_WORDS = wordList(`
  a about above after again against all almost along already also although always am an and another any anyone anything
  are arent around as at away back be because been before being below best better between both but by can cannot cant
  come could couldnt did didnt do does doesnt doing done dont down during each either else enough even ever every
  everything false few find fine first for found from further get give go going good got great had has hasnt have havent
  having he hello help her here hers hey hi him his how however i id if ill im in into is isnt it its itself ive just
  know last least less let like look made make many may me might more most much must my need neither never next no none
  nor not nothing now of off often ok okay on once one only onto or other our out over own per perhaps please quite
  rather really right said same say see shall she should since so some someone something soon sorry still such sure take
  tell than thank that the their them then there these they theyre thing think this those though through thus to too
  true try under until up upon us use used very via want was wasnt way we well were weve what when where whether which
  while who whom whose why will with within without wont would wouldnt yes yet you youd youll your youre youve
`);

export const COMMON_CHARACTERS =
  '的了是在我你您他她它们这那有和与或就都也还吗呢吧啊哦呀请给为把被很不没个么什可以要想能好';

/** Small words that stand inside names. */
export const NAME_JOINERS = wordList('of the and de la du von van');

/** Each abbreviation counts as the word before the colon. */
export const ABBREVIATIONS = wordList(`
  street:st,saint avenue:ave,av road:rd boulevard:blvd drive:dr,doctor lane:ln court:ct highway:hwy parkway:pkwy
  square:sq suite:ste apartment:apt building:bldg mount:mt fort:ft center:ctr,centre international:intl
  department:dept university:univ company:co corporation:corp incorporated:inc limited:ltd mister:mr professor:prof
  junior:jr senior:sr versus:vs featuring:feat theater:theatre canceled:cancelled color:colour gray:grey
`).map((entry) => entry.split(/[:,]/) as [string, ...string[]]);

export const MONTHS = wordList('january february march april may june july august september october november december');
export const WEEKDAYS = wordList('sunday monday tuesday wednesday thursday friday saturday');
export const SMALL_NUMBERS = wordList(`
  zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen
`);
export const TENS = wordList('twenty thirty forty fifty sixty seventy eighty ninety');

/** Words and characters with which a date, a time or a number may start. */
export const VALUE_OPENERS = [
  ...MONTHS,
  ...MONTHS.map((month) => month.slice(0, 3)),
  ...WEEKDAYS,
  ...SMALL_NUMBERS,
  ...TENS,
  ...wordList('sept today tonight tomorrow yesterday day this next last noon midday midnight half quarter'),
  ...wordList('morning afternoon evening night'),
  ...'零一二两三四五六七八九十今明后昨前大上下中晚早凌傍本这周星礼百',
];
