import { useSyncExternalStore } from "react";
import type { ManifestDocument } from "../manifest/document";
import { useField } from "../values/store";
import type { Environments } from "./environments";

/** What a result was made from. */
export interface Basis {
  text: string;
  environment: string;
  valueEdits: number;
}

export function basisOf(document: ManifestDocument, environments: Environments): Basis {
  return {
    text: document.text,
    environment: environments.chosenId,
    valueEdits: environments.status.get().edits,
  };
}

/** Whether the manifest, the environment or its test values have changed since. */
export function useOutdated(
  { document, environments }: { document: ManifestDocument; environments: Environments },
  basis: Basis,
): boolean {
  const edited = useSyncExternalStore(document.reading.subscribe, () => document.text !== basis.text);
  const edits = useField(environments.status, "edits");
  useField(environments.status, "chosen");
  return edited || edits !== basis.valueEdits || environments.chosenId !== basis.environment;
}
