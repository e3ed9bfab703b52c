import { useEffect, useMemo, useState } from "react";
import { about, answer, server, type Api } from "../api/client";
import type { Run } from "../session/run";
import { useSession } from "../session/session";
import { toast } from "../ui/toasts";
import { useField } from "../values/store";
import { messageOf, someOf } from "../values/words";
import { lineChanges } from "../yaml/lines";

const PAUSE_MS = 200;
/** Leaves room for escapes and the manifest within the 16 MB that the server takes. */
const MOST_CHARACTERS = 4_000_000;

function sampleOf(run: Run, stream: string): string[] {
  let characters = 0;
  return run.records
    .filter((record) => record.stream === stream)
    .map(({ json }) => json)
    .filter((json, index) => (characters += json.length) <= MOST_CHARACTERS || index === 0);
}

/** A finished read's records against the schema in the editor, kept up with edits. */
export function useSchemaComparison(run: Run, stream: string) {
  const session = useSession();
  const text = useField(session.document.reading, "manifest")?.text ?? "";
  const records = useMemo(() => sampleOf(run, stream), [run, stream]);
  const [result, setResult] = useState<{ comparison?: Api["SchemaComparison"]; error?: string }>();
  const [firstText] = useState(text);
  const [filesSaved, setFilesSaved] = useState(0);

  useEffect(() => {
    const outdated = new AbortController();
    const options = { ...about(session.id), body: { text, stream, records }, signal: outdated.signal };
    const compare = () =>
      answer(server.POST("/api/connectors/{name}/schema/compare", options)).then(
        (comparison) => setResult({ comparison }),
        (error: unknown) => outdated.signal.aborted || setResult({ error: messageOf(error) }),
      );
    const timer = setTimeout(() => void compare(), text === firstText ? 0 : PAUSE_MS);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [session, text, firstText, stream, records, filesSaved]);

  const apply = async () => {
    const before = session.document.readable().text;
    const body = { text: before, stream, records };
    const widened = await answer(
      server.POST("/api/connectors/{name}/schema/widen", { ...about(session.id), body }),
    );
    if (session.document.text !== before) throw new Error("The manifest changed meanwhile. Apply again.");
    const change = [() => lineChanges(before, widened.text)];
    if (widened.files.length === 0) return session.editWithUndo(change, `Updated the schema of ${stream}.`);
    session.edit(change);
    setFilesSaved(filesSaved + 1);
    toast(`Updated the schema of ${stream} in ${someOf(widened.files)}.`);
  };
  return { ...result, compared: records.length, apply };
}
