/** Seeded random choices. */
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = (seed * 7919 + 104729) % 2147483647;
  }

  below(limit: number): number {
    this.state = (this.state * 48271) % 2147483647;
    return this.state % limit;
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.below(Math.max(items.length, 1))];
  }
}
