import { createHash } from 'node:crypto';

/** Seeded chance: the same seed gives the same traffic, which the collector then recognises as a resend. */
export class Dice {
  private rolls = 0;

  constructor(private readonly seed: string) {}

  hex(length: number): string {
    return createHash('sha256')
      .update(`${this.seed}/${this.rolls++}`)
      .digest('hex')
      .slice(0, length);
  }

  /** Both ends included. */
  between(least: number, most: number): number {
    return least + (Number.parseInt(this.hex(12), 16) % (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  amount(least: number, most: number): number {
    return this.between(least * 100, most * 100) / 100;
  }
}
