import { LosslessNumber } from "lossless-json";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { printJson, type Json } from "../values/json";
import { reparse } from "../yaml/reparse";
import { parseTree } from "../yaml/tree";
import { Manifest, type Path } from "./manifest";
import {
  applyAll,
  moveUp,
  prune,
  push,
  remove,
  rename,
  replace,
  set,
  unshare,
  type Operation,
} from "./operations";
import { addStream, blankStream, duplicateStream, removeStream, renameStream, streamNames } from "./streams";

const edit = (text: string, ...operations: Operation[]) => applyAll(Manifest.parse(text), operations).text;

const SHOP = `# The shop
definitions:
  base: # shared
    url_base: 'https://shop.test' # production
    headers: &headers
      accept: json
  retry: &retry { max: 3, codes: [429, 503] }
  streams:
    orders:
      name: orders
      requester:
        $ref: "#/definitions/base"
        path: /orders

      note: >-
        folded
        text
check:
  stream_names: [orders]
streams:
- $ref: "#/definitions/streams/orders"
- name: users # people
  requester: "#/definitions/base"
  handler:
    <<: *retry
    wait:
- name: tags
  requester:
    $ref: "#/definitions/base"
    url_base: https://tags.test
  extra: *headers
`;

describe("an edit changes only its own lines", () => {
  test.each<[string, string, Operation, string]>([
    ["a scalar", "a: 1 # one\nb: 2\n", set(["a"], 5), "a: 5 # one\nb: 2\n"],
    ["single quotes", "a: 'x'\n", set(["a"], "it's"), "a: 'it''s'\n"],
    ["double quotes", 'a: "x"\n', set(["a"], "y"), 'a: "y"\n'],
    ["an anchor", "a: &n 1\nb: *n\n", set(["b"], 2), "a: &n 2\nb: *n\n"],
    ["an empty value", "a: # why\nb: 2\n", set(["a"], "x"), "a: x # why\nb: 2\n"],
    ["a block scalar", "a: >- # why\n  x\n  y\n\nb: 2\n", set(["a"], "z"), "a: z # why\n\nb: 2\n"],
    [
      "a line of a block scalar",
      "a: | # why\n    x\n\n      y\nb: 2\n",
      set(["a"], "x\n\n  yz\n"),
      "a: | # why\n    x\n\n      yz\nb: 2\n",
    ],
    ["lines without a last break", "- |-\n  x\n  y\n", set([0], "x\nz"), "- |-\n  x\n  z\n"],
    ["lines that no block can hold", "a: |\n  x\n", set(["a"], " x\ny"), 'a: " x\\ny"\n'],
    ["a scalar to a map", "a: 1 # why\nb: 2\n", set(["a"], { c: [1] }), "a: # why\n  c:\n    - 1\nb: 2\n"],
    ["a map to a scalar", "a: &m # why\n  c: 1\nb: 2\n", set(["a"], 1), "a: &m 1 # why\nb: 2\n"],
    [
      "a new key",
      "a:\n    b: 1 # one\n\n# next\nc: 2\n",
      set(["a", "d"], 3),
      "a:\n    b: 1 # one\n    d: 3\n\n# next\nc: 2\n",
    ],
    ["missing parents", "a: 1", set(["b", "c", 0], "x"), "a: 1\nb:\n  c:\n    - x"],
    ["an empty file", "# new", set(["a"], 1), "# new\na: 1\n"],
    ["an empty flow list", "a: []\n", push(["a"], { b: 1, c: 2 }), "a:\n  - b: 1\n    c: 2\n"],
    ["a flow list", "a: [x, y] # two\n", push(["a"], "p, q"), 'a: [x, y, "p, q"] # two\n'],
    ["a flow map", "a: {b: 1}\n", set(["a", "c"], [1]), "a: {b: 1, c: [1]}\n"],
    ["a list without indent", "a:\n- x\nb: 1\n", push(["a"], "z"), "a:\n- x\n- z\nb: 1\n"],
    ["removal", "# top\na: 1 # one\nb: 2\n", remove(["a"]), "# top\nb: 2\n"],
    ["removal beside a dash", "- a: 1\n  b: 2\n", remove([0, "a"]), "- b: 2\n"],
    ["removal of the only key", "a:\n  b: 1\nc: 2\n", remove(["a", "b"]), "a: {}\nc: 2\n"],
    ["pruning", "a:\n  b: 1\nc: 2\n", prune(["a", "b"]), "c: 2\n"],
    ["removal in flow", "a: [x, y, z]\n", remove(["a", 1]), "a: [x, z]\n"],
    ["removal at the end of flow", "a: [x, y]\n", remove(["a", 1]), "a: [x]\n"],
    ["a key's name", "a: 1 # one\n", rename(["a"], "on"), '"on": 1 # one\n'],
    ["order", "- a # 1\n- b: 1\n  c: 2\n", moveUp([], 1), "- b: 1\n  c: 2\n- a # 1\n"],
    ["a whole map", "a:\n  b: 1 # kept\n  c: 2\n", set(["a"], { b: 1, d: 3 }), "a:\n  b: 1 # kept\n  d: 3\n"],
    ["a reference itself", 'a: 1\nb: "#/a"\n', replace(["b"], 2), "a: 1\nb: 2\n"],
    [
      "exact digits",
      "a: 1\n",
      set(["a"], new LosslessNumber("9007199254740993.50")),
      "a: 9007199254740993.50\n",
    ],
  ])("%s", (_, before, operation, after) => expect(edit(before, operation)).toBe(after));
});

test("text that YAML 1.1 would read as something else is quoted", () => {
  const texts = [
    "yes",
    "Off",
    "~",
    "",
    "007",
    "1_000",
    "12:30",
    "1e3",
    "0x1F",
    "2024-01-01",
    "2024-01-01T00:00:00Z",
    "{{ a }}",
    "%Y",
    "*",
    "a: b",
    "a #b",
    " a",
    "a\nb",
    "- a",
    "<<",
    "=",
    "\u0085",
    ".inf",
  ];
  for (const text of texts) {
    const written = edit("a: x\n", set(["a"], text));
    expect(written).toMatch(/^a: ".*"\n$/);
    expect(parse(written, { version: "1.1" })).toEqual({ a: text });
  }
});

describe("shared definitions", () => {
  const manifest = Manifest.parse(SHOP);
  const users = (path: Path) => manifest.usersOf(manifest.nodeAt(path));

  test("references, aliases and merge keys read as if written out", () => {
    expect(streamNames(manifest)).toEqual(["orders", "users", "tags"]);
    expect(printJson(manifest.value(["streams", 1, "handler"]) ?? null)).toBe(
      '{"max":3,"codes":[429,503],"wait":null}',
    );
    expect(manifest.textAt(["streams", 0, "requester", "headers", "accept"])).toBe("json");
  });

  test("a field's users leave out a stream that overrides it", () => {
    expect(users(["streams", 0, "requester", "url_base"])).toEqual(["orders", "users"]);
    expect(users(["streams", 0, "requester", "path"])).toEqual(["orders"]);
    expect(manifest.usersAround(SHOP.indexOf("json"))).toEqual(["orders", "users", "tags"]);
  });

  test("an inherited field is edited at its definition", () => {
    expect(edit(SHOP, set(["streams", 0, "requester", "url_base"], "https://b.test"))).toBe(
      SHOP.replace("shop.test", "b.test"),
    );
  });

  test.each([0, 1, 2])("stream %i can take its own copy", (index) => {
    const path = (stream: number) => ["streams", stream, "requester", "headers", "accept"];
    const after = applyAll(manifest, [...unshare(path(index)), set(path(index), "xml")]);
    expect([0, 1, 2].map((stream) => after.textAt(path(stream)))).toEqual(
      [0, 1, 2].map((stream) => (stream === index ? "xml" : "json")),
    );
  });

  test("a cycle of references ends", () => {
    const cyclic = Manifest.parse('a: "#/b"\nb: "#/a"\nc:\n  $ref: "#/c"\n  d: "#/c"\nstreams: ["#/c"]\n');
    expect(cyclic.value(["c"])).toEqual({ d: null });
    expect(cyclic.usersOf(cyclic.nodeAt(["a"]))).toEqual([]);
  });

  test("$parameters fill a field that is not written", () => {
    expect(streamNames(Manifest.parse("streams:\n  - $parameters: { name: a }\n"))).toEqual(["a"]);
  });
});

describe("streams", () => {
  const manifest = Manifest.parse(SHOP);
  const orders = { name: "orders", path: ["streams", 0] };

  test("a new one goes where the others are defined", () => {
    const after = applyAll(manifest, addStream(manifest, "items", blankStream(manifest, "items", "/items")));
    expect(streamNames(after)).toEqual(["orders", "users", "tags", "items"]);
    expect(after.keys(["definitions", "streams"])).toEqual(["orders", "items"]);
  });

  test("the check follows a rename and a removal", () => {
    expect(
      applyAll(manifest, renameStream(manifest, orders, "sales")).value(["check", "stream_names"]),
    ).toEqual(["sales"]);
    const after = applyAll(manifest, removeStream(manifest, orders));
    expect(after.value(["check", "stream_names"])).toEqual(["users"]);
    expect(after.keys(["definitions", "streams"])).toEqual([]);
  });

  test("a rename leaves the parameter that a template takes for the path", () => {
    const text = 'streams:\n  - $parameters: { name: a }\n    path: "/{{ parameters.name }}"\n';
    const before = Manifest.parse(text);
    expect(applyAll(before, renameStream(before, { name: "a", path: ["streams", 0] }, "b")).text).toBe(
      text + "    name: b\n",
    );
  });

  test("a delegating stream's delegates take its new name, in a copy too", () => {
    const delegating = Manifest.parse(
      'base: {name: a}\nstreams:\n  - name: a\n    full_refresh_stream: "#/base"\n    incremental_stream: {name: a}\n',
    );
    const stream = { name: "a", path: ["streams", 0] };
    const names = (after: Manifest, index: number) =>
      [[], ["full_refresh_stream"], ["incremental_stream"]]
        .map((inner) => after.textAt(["streams", index, ...inner, "name"]))
        .join("");
    expect(names(applyAll(delegating, renameStream(delegating, stream, "b")), 0)).toBe("bbb");
    const copied = applyAll(delegating, duplicateStream(delegating, stream, "c"));
    expect([names(copied, 0), names(copied, 1)]).toEqual(["aaa", "ccc"]);
  });

  test("references by position stay on their streams", () => {
    const listed = Manifest.parse(
      'streams:\n  - name: a\n  - name: b\n  - name: c\n    stream: "#/streams/1"\n',
    );
    expect(
      applyAll(listed, removeStream(listed, { name: "a", path: ["streams", 0] })).textAt([
        "streams",
        1,
        "stream",
        "name",
      ]),
    ).toBe("b");
    expect(() => removeStream(listed, { name: "b", path: ["streams", 1] })).toThrow(
      "b is used by the stream c (line 5)",
    );
  });
});

describe("for seeded random edits", () => {
  let seed = 7;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const pick = <Item>(items: readonly Item[]) => items[below(items.length)] as Item;

  test("a value that is set reads back, also in another parser", () => {
    const values: Json[] = [
      "x",
      "no",
      "a: b",
      "{{ c }}",
      "k: l\n\n  # m\n",
      "n\no",
      "p\n\n",
      1,
      true,
      [],
      {},
      ["p", { q: ["r"] }],
      { s: { t: "u" }, v: "w" },
    ];
    let manifest = Manifest.parse("");
    for (let round = 0; round < 1500; round++) {
      if (round % 10 === 0)
        manifest = Manifest.parse(
          "r:\n  a: [1, {b: 2}] # c\n  d:\n  - e: |\n      f\n    s: 1\n  - - g\n    -\n  v:\nz: 1\n",
        );
      const path: (string | number)[] = ["r"];
      while (manifest.keys(path).length > 0 && below(4) > 0) {
        const key = pick(manifest.keys(path));
        path.push(manifest.nodeAt(path)?.kind === "list" ? Number(key) : key);
      }
      const removes = path.length > 1 && below(4) === 0;
      const value = pick(values);
      const expected = parse(manifest.text, { version: "1.1" }) as Record<string, unknown>;
      const holder = path.slice(0, -1).reduce((node, key) => node[key] as Record<string, unknown>, expected);
      const key = path.at(-1) ?? "";
      if (!removes) holder[key] = value;
      else if (Array.isArray(holder)) holder.splice(Number(key), 1);
      else delete holder[key];
      manifest = applyAll(manifest, [removes ? remove(path) : set(path, value)]);
      expect(parse(manifest.text, { version: "1.1" }), manifest.text).toEqual(expected);
    }
  });

  test("parsing near a change gives the tree that parsing everything gives", () => {
    const { root } = Manifest.parse(SHOP);
    let local = 0;
    for (let round = 0; round < 2500; round++) {
      const from = below(SHOP.length);
      const insert = pick([
        "",
        "x",
        " ",
        "\n",
        ": ",
        "- ",
        "#",
        '"',
        "[",
        "\n  k: v",
        "\n      k: v\n",
        "&z ",
        "|",
      ]);
      const text = SHOP.slice(0, from) + insert + SHOP.slice(from + pick([0, 0, 1, 3, 30]));
      const near = reparse(root, SHOP, text);
      if (!near) continue;
      local++;
      expect({ root: near }, text).toEqual(parseTree(text));
    }
    expect(local).toBeGreaterThan(1000);
  });
});
