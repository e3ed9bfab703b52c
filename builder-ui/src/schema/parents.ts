import type { Manifest, Path, Stream } from "../manifest/manifest";
import { sameJson } from "../values/json";
import type { Node } from "../yaml/tree";

const MAX_ANCESTORS = 4;

/** The keys under `stream_partition` that lead to each value of a retriever's partition, and of its ancestors'. */
export function partitionKeys(manifest: Manifest, retriever: Path, depth = 0): string[][] {
  const router = [...retriever, "partition_router"];
  const under = (list: Path) => manifest.keys(list).map((index) => [...list, index]);
  const routers = manifest.nodeAt(router)?.kind === "list" ? under(router) : [router];
  const parents = routers.flatMap((one) => under([...one, "parent_stream_configs"]));
  const own = [
    ...routers.map((one) => [...one, "cursor_field"]),
    ...parents.map((parent) => [...parent, "partition_field"]),
  ]
    .map((path) => [manifest.textAt(path)])
    .filter(([name]) => name !== "");
  // The limit ends a cycle of parents.
  const inherited = parents.flatMap((parent) =>
    depth < MAX_ANCESTORS ? partitionKeys(manifest, [...parent, "stream", "retriever"], depth + 1) : [],
  );
  return [...own, ...inherited.map((keys) => ["parent_slice", ...keys])];
}

/** The streams that may become the parent at a field: none that is read through that field's own stream. */
export function possibleParents(manifest: Manifest, field: Path): Stream[] {
  const own = manifest.streams.find(({ path }) => sameJson([...path], field.slice(0, path.length)));
  // Other streams may share the entry that names the parent.
  const entry = field.at(-1) === "stream" ? manifest.nodeAt(field.slice(0, -1)) : undefined;
  const known = new Map<Node, boolean>();
  const leadsBack = (path: Path): boolean => {
    const node = manifest.nodeAt(path);
    if (!node || node.kind === "scalar") return false;
    if (node === entry) return true;
    if (path.at(-1) === "stream" && manifest.textAt(manifest.effective([...path, "name"])) === own?.name)
      return true;
    if (!known.has(node)) {
      // Stored before it is known, which ends a cycle of references.
      known.set(node, false);
      const inner = manifest.keys(path).filter((key) => key !== "schema");
      known.set(
        node,
        inner.some((key) => leadsBack([...path, key])),
      );
    }
    return known.get(node) === true;
  };
  return manifest.streams.filter((stream) => stream !== own && !leadsBack(stream.path));
}
