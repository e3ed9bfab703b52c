import { expect, test } from "vitest";
import { Manifest, type Path } from "../manifest/manifest";
import { partitionKeys, possibleParents } from "./parents";

const under = (parent: string) => `{partition_router: {parent_stream_configs: [{stream: ${parent}}]}}`;
const FAMILY = Manifest.parse(`streams:
  - {name: top, retriever: {}}
  - {name: child, retriever: &shared ${under('"#/streams/0"')}}
  - {name: grandchild, retriever: ${under('{$ref: "#/streams/1", primary_key: id}')}}
  - {name: by_copy, retriever: {partition_router: [{parent_stream_configs: [{stream: {$parameters: {name: top}}}]}]}}
  - {name: twin, retriever: *shared}
  - {name: other, retriever: {}}
`);
const offered = (field: Path) => possibleParents(FAMILY, field).map(({ name }) => name);

test("no descendant of a stream is offered as its parent", () => {
  expect(offered(["streams", 0, "retriever", "partition_router"])).toEqual(["other"]);
});

test("nor is a stream that shares the entry which names the parent", () => {
  const field = ["streams", 1, "retriever", "partition_router", "parent_stream_configs", 0, "stream"];
  expect(offered(field)).toEqual(["top", "by_copy", "other"]);
});

test("a grandchild's partition holds that of its parent", () => {
  const child = (parent: number, partition_field: string) => ({
    retriever: {
      partition_router: { parent_stream_configs: [{ stream: `#/streams/${parent}`, partition_field }] },
    },
  });
  const manifest = Manifest.parse(JSON.stringify({ streams: [{}, child(0, "org"), child(1, "project")] }));
  expect(partitionKeys(manifest, ["streams", 2, "retriever"])).toEqual([
    ["project"],
    ["parent_slice", "org"],
  ]);
});
