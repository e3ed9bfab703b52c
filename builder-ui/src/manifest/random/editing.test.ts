import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CST, Lexer, parseDocument, visit } from "yaml";
import { Catalog, type Shape } from "../../schema/catalog";
import { printJson } from "../../values/json";
import { lineEnd, placesUnder } from "../../yaml/tree";
import { ManifestDocument } from "../document";
import type { Step } from "../history";
import type { Manifest, Path } from "../manifest";
import { Dice } from "./dice";
import { formEdit } from "./formEdits";
import { outsideEdit } from "./outsideEdits";

const SEEDS = Number(process.env.SEEDS ?? 5);
const ROUNDS = 30;
const EXAMPLES = readdirSync("../manifests").map((name) => `../manifests/${name}/manifest.yaml`);
const catalog = new Catalog(JSON.parse(readFileSync("../schemas/manifest.schema.json", "utf8")) as Shape);

/** Found with the YAML library alone, so that a fault in our own reading cannot hide one. */
function dangling(text: string): string[] {
  const document = parseDocument(text, { uniqueKeys: false });
  const found = document.errors.map(({ message }) => message);
  visit(document, {
    Alias: (_, alias) => void (alias.resolve(document) ?? found.push(`*${alias.source}`)),
    Scalar: (_, { value }) => {
      if (typeof value === "string" && value.startsWith("#/") && !document.hasIn(value.slice(2).split("/")))
        found.push(value);
    },
  });
  return found;
}

function comments(text: string): string[] {
  return [...new Lexer().lex(text)].filter((token) => CST.tokenType(token) === "comment");
}

/** All but those in the values that an edit is meant to drop, wherever these are written. */
function commentsToKeep(manifest: Manifest, drops: readonly Path[]): string[] {
  const { text } = manifest;
  const dropped = drops
    .flatMap((path) => [manifest.placeAt(path)?.slot.value, manifest.nodeAt(path)])
    .flatMap((node) => (node && manifest.placeOf(node)?.slot) ?? [])
    .map(({ from, value }) => text.slice(from, lineEnd(text, value.to)))
    .join("\n");
  return comments(text).filter((comment) => !dropped.includes(comment));
}

/** How deep each key or value that holds a marker lies, which shows when it falls into another block. */
function depthsOf(manifest: Manifest, marker: string): number[] {
  return placesUnder(manifest.root)
    .filter(
      ({ slot: { key, value } }) => key === marker || (value.kind === "scalar" && value.text === marker),
    )
    .map(({ slot }) => manifest.placesAround(slot.from).length);
}

/** A user at the forms, and someone else at the file. */
class Trial {
  readonly log: string[] = [];
  private readonly document: ManifestDocument;
  /** The text before and after each step, and how many outside edits preceded it. */
  private readonly steps = new Map<Step, { before: string; after: string; markers: number }>();
  private readonly markers: string[] = [];

  constructor(
    file: string,
    private readonly dice: Dice,
  ) {
    this.document = new ManifestDocument(file);
  }

  playRound(round: number): void {
    const roll = this.dice.below(10);
    if (roll < 3) return this.editOutside(`outside_${round}_`);
    const { text } = this.document;
    if (roll < 8) this.editInForm(`new_${round}_`);
    else this.undo(roll === 8 ? this.document.lastStep : this.dice.pick([...this.steps.keys()]));
    const found = text === this.document.text ? [] : dangling(this.document.text);
    if (found.length > 0) expect(dangling(text)).toEqual(expect.arrayContaining(found));
  }

  private editOutside(marker: string): void {
    this.log.push(marker);
    this.markers.push(marker);
    this.document.load(outsideEdit(this.document.readable(), this.dice, marker));
  }

  private editInForm(name: string): void {
    const before = this.document.readable();
    const edit = formEdit(catalog, before, this.dice, name);
    if (!edit) return;
    this.log.push(edit.title);
    if (!this.goesThrough(() => this.document.edit(edit.operations()), /is used by .+ \(line \d+\)/)) return;
    const [after, step] = [this.document.readable(), this.document.lastStep];
    if (step && !this.steps.has(step))
      this.steps.set(step, { before: before.text, after: after.text, markers: this.markers.length });
    expect(comments(after.text)).toEqual(
      expect.arrayContaining(commentsToKeep(before, edit.drops?.(after) ?? [])),
    );
    if (!edit.renamesInput) return;
    const [from, to] = edit.renamesInput;
    const streams = printJson(after.value(["streams"]) ?? null);
    expect(streams).not.toMatch(new RegExp(`\\{\\{[^}]*\\bconfig(\\.|\\[\\W+|\\.get\\(\\W+)${from}\\b[^-]`));
    expect(streams.replaceAll(to, from)).toBe(printJson(before.value(["streams"]) ?? null));
  }

  private undo(step: Step | undefined): void {
    const [made, before] = [step && this.steps.get(step), this.document.readable()];
    if (!made) return;
    this.log.push(`undo step ${[...this.steps.values()].indexOf(made)}`);
    const undisturbed = before.text === made.after && step === this.document.lastStep;
    this.goesThrough(() => this.document.undo(step), /cannot be undone/);
    const after = this.document.readable();
    if (undisturbed) expect(after.text).toBe(made.before);
    for (const marker of this.markers.slice(made.markers).filter((marker) => before.text.includes(marker))) {
      expect(after.text).toContain(marker);
      expect(depthsOf(after, marker), marker).toEqual(depthsOf(before, marker));
    }
    const older = comments(before.text).filter((comment) => made.before.includes(comment));
    expect(comments(after.text)).toEqual(expect.arrayContaining(older));
    if (after.text === before.text || this.dice.below(3) > 0) return;
    this.document.redo();
    expect(this.document.text).toBe(before.text);
  }

  /** A refusal must give its reason and change nothing. */
  private goesThrough(action: () => void, reason: RegExp): boolean {
    const { text } = this.document;
    try {
      action();
      return true;
    } catch (error) {
      this.log.push("refused");
      expect(String(error)).toMatch(reason);
      expect(this.document.text).toBe(text);
      return false;
    }
  }
}

test.each(EXAMPLES)("random edits of %s lose no reference, comment or outside edit", (path) => {
  const file = readFileSync(path, "utf8");
  for (let seed = 1; seed <= SEEDS; seed++) {
    const trial = new Trial(file, new Dice(seed * file.length));
    try {
      for (let round = 0; round < ROUNDS; round++) trial.playRound(round);
    } catch (cause) {
      throw new Error(`Seed ${seed}, after: ${trial.log.join("; ")}`, { cause });
    }
  }
});
