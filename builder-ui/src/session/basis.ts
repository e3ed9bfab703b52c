import { useSyncExternalStore } from "react";
import type { Api } from "../api/client";
import type { ManifestDocument } from "../manifest/document";
import type { Components } from "../python/components";
import { useField } from "../values/store";
import type { Environments } from "./environments";

/** What a result was made from. */
export interface Basis {
  text: string;
  components?: Api["EditedComponents"];
  environment: string;
  valueEdits: number;
}

export interface Sources {
  document: ManifestDocument;
  components: Components;
  environments: Environments;
}

export function basisOf({ document, components, environments }: Sources): Basis {
  return {
    text: document.text,
    components: components.edited,
    environment: environments.chosenId,
    valueEdits: environments.status.get().edits,
  };
}

/** The text of components.py in the editor, if there is such a file. */
export function usePython(components: Components): string | undefined {
  useField(components.status, "exists");
  useField(components.document.changes, "count");
  return components.file;
}

/** Whether the manifest, its Python, the environment or its test values have changed since. */
export function useOutdated({ document, components, environments }: Sources, basis: Basis): boolean {
  const edited = useSyncExternalStore(document.reading.subscribe, () => document.text !== basis.text);
  const python = usePython(components);
  const edits = useField(environments.status, "edits");
  useField(environments.status, "chosen");
  return (
    edited ||
    python !== basis.components?.text ||
    edits !== basis.valueEdits ||
    environments.chosenId !== basis.environment
  );
}
