import { sameJson } from "../values/json";
import type { Manifest, Stream } from "./manifest";

/** Finds a stream of one version in the next: by its name or, if it was renamed, by what it is made of. */
export function sameStream(before: Manifest, stream: Stream, after: Manifest): Stream | undefined {
  const named = ({ streams }: Manifest, name: string) => streams.filter((other) => other.name === name);
  const [twins, namesakes] = [named(before, stream.name), named(after, stream.name)];
  if (twins.length === namesakes.length) return namesakes[twins.indexOf(stream)];
  const candidates = after.streams.filter(
    ({ name }) => name === stream.name || named(after, name).length > named(before, name).length,
  );
  const [definition, content] = [definitionOf(before, stream), contentOf(before, stream)];
  return (
    candidates.find((other) => definition !== undefined && definitionOf(after, other) === definition) ??
    candidates.find((other) => sameJson(contentOf(after, other), content)) ??
    (namesakes.length > twins.length ? namesakes[0] : undefined)
  );
}

/** The reference to a stream, unless that goes by its position. */
export function definitionOf(manifest: Manifest, { path }: Stream): string | undefined {
  const node = manifest.nodeAt(path);
  return node && manifest.placeOf(node)?.parent.kind === "map" ? manifest.referenceTo(node) : undefined;
}

function contentOf(manifest: Manifest, { path }: Stream) {
  return (
    manifest.value([...path, "retriever"]) ?? manifest.value([...path, "full_refresh_stream", "retriever"])
  );
}
