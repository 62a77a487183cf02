import { perPrompt } from '@/lib/sensitive/per-prompt';
import type { Span } from '@/lib/sensitive/views';
import { type JsonBlock, jsonBlocks } from './json-blocks';
import { type Label, readLabel, UNNAMED, wordsOf } from './names';

/** One value in a prompt. `name` and `segment` are safe to store in plain. */
export interface InferredValue extends Span {
  name: string;
  /** The heading or tag that it stands under. */
  segment?: string;
  /** What varies with the value, when that is more than the value: its JSON block, or a label that is itself data. */
  varying?: Span;
}

interface Section extends Label {
  /** Shows what to write, so nothing in it is a field. */
  isSample: boolean;
  tag?: string;
  endsAtBlankLine?: boolean;
}

const PIECE = /<(\/?)([\p{L}_][\p{L}\p{N}_.-]{0,60})(?: [^<>\n]{0,300})?>|\n(?:[ \t\r]{0,40}\n)?|$/gu;
const HEADING =
  /^(?:#{1,6} ?(.{1,60})|\*\*([^*]{1,60})\*\*[:：]?|[[【]([^\]】]{1,60})[\]】][:：]?|[=-]{2,9} (.{1,60}) [=-]{2,9}|([^:：.。]{1,60})[:：])$/;
const LABEL =
  /(?:^(?:[-*•] |\d{1,2}[.)、] ?)?|[,;|] ?|[，；。]|\. )\*{0,2}([^\s:：=,;|，；。*](?:(?!\. )[^:：=,;|，；。*]){0,47})\*{0,2}(?::(?!\/\/)(?!(?<=\d:)\d)|：|=)\*{0,2}[ \t]{0,40}/g;
const SAMPLE = /\b(?:example|format|schema)s?\b|示例|例如|例子|格式/i;
const ORDER =
  /\b(?:you|your|must|should)\b|^\W{0,4}(?:\d\W{1,2})?(?:always|never|do not|don't|if|when|only|please|use|be|ask|answer|reply|respond|keep|avoid|call|check|look|help|offer|tell|give|make|follow|escalate|confirm|verify|explain|provide|treat) |你|必须|不要|不得|禁止|务必|^\W{0,4}(?:请|如果)/i;
const LONGEST_UNNAMED = 120;
const MAX_OPEN_TAGS = 16;

class Reader {
  readonly values: InferredValue[] = [];
  private readonly tags: Section[] = [];
  private readonly labels = new Map<string, Label>();
  private heading?: Section;
  private properNouns?: Set<string>;

  constructor(private readonly prompt: string) {}

  read(): InferredValue[] {
    let at = 0;
    for (const block of jsonBlocks(this.prompt)) {
      this.prose(at, block.start);
      this.json(block);
      at = block.end;
    }
    this.prose(at, this.prompt.length);
    return this.values;
  }

  private get section(): Section | undefined {
    return this.heading ?? this.tags.at(-1);
  }

  private label(text: string): Label {
    return this.labels.getOrInsertComputed(text, () =>
      readLabel(text.trim(), (word) => {
        this.properNouns ??= new Set(this.prompt.match(/(?<![\w])[A-Z][a-z]+\b(?![\w ]{0,30}:)/g)?.flatMap(wordsOf));
        return this.properNouns.has(word);
      }),
    );
  }

  private open(text: string): Section {
    return { ...this.label(text), isSample: SAMPLE.test(text.replaceAll('_', ' ')) || !!this.tags.at(-1)?.isSample };
  }

  private add(name: string, span: Span, varying?: Span, section = this.section): void {
    if (this.section?.isSample || span.end <= span.start) return;
    const segment = section?.name === UNNAMED ? undefined : section?.name;
    this.values.push({ name, segment, start: span.start, end: span.end, varying });
  }

  private json(block: JsonBlock): void {
    for (const leaf of block.leaves) {
      this.add(leaf.keys.map((key) => this.label(key).name).join('.') || UNNAMED, leaf, block);
    }
  }

  private prose(from: number, to: number): void {
    const text = this.prompt.slice(from, to);
    let at = 0;
    for (const { 0: piece, 1: closes, 2: tag, index } of text.matchAll(PIECE)) {
      const line = text.slice(at, index);
      const trimmed = line.trim();
      if (trimmed) this.line(trimmed, from + at + line.indexOf(trimmed));
      at = index + piece.length;
      if (tag) this.tag(tag, closes === '/', piece.endsWith('/>'));
      else if (piece.length > 1 && this.heading?.endsAtBlankLine) this.heading = undefined;
    }
  }

  private tag(tag: string, closes: boolean, isEmpty: boolean): void {
    const opened = this.tags.findLastIndex((section) => section.tag === tag);
    if (isEmpty || (closes ? opened < 0 : this.tags.length === MAX_OPEN_TAGS)) return;
    if (closes) this.tags.length = opened;
    else this.tags.push({ ...this.open(tag), tag });
    this.heading = undefined;
  }

  private line(line: string, offset: number): void {
    const heading = HEADING.exec(line);
    const title = heading?.findLast((part) => part !== undefined);
    if (title) this.heading = { ...this.open(title), endsAtBlankLine: heading?.[5] !== undefined };
    else if (!this.labelled(line, offset)) this.body(line, offset);
  }

  /** Within a line, only a label of known words starts another field, since a value may hold a colon too. */
  private labelled(line: string, offset: number): boolean {
    const labels = [...line.matchAll(LABEL)]
      .map((match) => ({ ...this.label(match[1] as string), start: match.index, end: match.index + match[0].length }))
      .filter(({ start, isWhole }) => start === 0 || isWhole);
    const before = this.values.length;
    for (const [at, { name, heads, isWhole, start, end }] of labels.entries()) {
      const written = line.slice(end, labels[at + 1]?.start).trimEnd();
      const quote = Number(/^(["'`]).+\1$/.test(written));
      const value = { start: offset + end + quote, end: offset + end + written.replace(/[.。,]$/, '').length - quote };
      if (heads === 'instructions' || ORDER.test(written.split(/\. |。/, 1)[0] as string)) continue;
      if (isWhole) this.add(name, value);
      else if (written.length <= LONGEST_UNNAMED) this.add(name, value, { start: offset + start, end: value.end });
    }
    return this.values.length > before && labels[0]?.start === 0;
  }

  /** A line under a heading or in a tag that names data is a value of the field of that name. */
  private body(line: string, offset: number): void {
    const { section } = this;
    const isTaken = (this.values.at(-1)?.end ?? 0) > offset;
    if (section?.heads !== 'data' || isTaken || line.startsWith('```') || ORDER.test(line)) return;
    if (!section.isWhole && !section.tag) return;
    const bullet = /^(?:[-*•]|\d{1,3}[.)]) +/.exec(line)?.[0].length ?? 0;
    const outer = this.tags.at(section.tag ? -2 : -1) ?? section;
    this.add(section.name, { start: offset + bullet, end: offset + line.length }, undefined, outer);
  }
}

/** The values that a prompt's structure shows, in text order: labelled lines, JSON, XML tags and headings. */
export const inferValues = perPrompt((prompt): InferredValue[] => new Reader(prompt).read());
