import { replace, set, unshare } from "../manifest/operations";

import type { Run } from "../session/run";
import type { Session } from "../session/session";
import { toastError } from "../ui/toasts";
import { definitionOf, type Subject } from "../session/doubts";

/** Sets a stream's record path, and reads it again to show the effect. */
export function pickRecordPath(
  session: Session,
  run: Run,
  subject: Subject,
  fieldPath: readonly string[],
): void {
  const manifest = session.document.manifest;
  const definition = manifest && definitionOf(manifest, subject);
  if (!definition) return toastError(`The manifest does not list a stream named ${subject.reading}.`);
  const path = [...definition, "retriever", "record_selector", "extractor"];
  const field = [...path, "field_path"];
  const operations = manifest.has(field)
    ? [...unshare(field), set(field, [...fieldPath])]
    : [...unshare(path), replace(path, { type: "DpathExtractor", field_path: [...fieldPath] })];
  if (!session.edit(operations)) return;
  session.view.update({ tab: "records" });
  void session.runner.start("read", run.stream);
}
