import type { Manifest, Path, Stream } from "../manifest/manifest";
import { sameJson } from "../values/json";
import type { Node } from "../yaml/tree";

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
