import { History } from "lucide-react";
import { useEffect, useState } from "react";
import { answer, server } from "../../api/client";
import type { Path } from "../../manifest/manifest";
import { push, set } from "../../manifest/operations";
import { kindAt } from "../../schema/wording";
import { Button, Notice } from "../../ui/controls";
import { display, listOf, objectOr, tryParseJson } from "../../values/json";
import { FieldOf } from "../Field";
import { useForm } from "../form";
import { Section } from "../Section";
import { CopyFrom } from "./CopyFrom";
import { ValuesFor } from "./ValuesFor";

export function Incremental({ stream }: { stream: Path }) {
  const { session, manifest } = useForm();
  const path = [...stream, "incremental_sync"];
  const field = manifest.textAt(manifest.effective([...path, "cursor_field"]));
  return (
    <Section
      icon={History}
      title="Incremental sync"
      summary={manifest.has(path) && field ? `By ${field}` : kindAt(manifest, path)}
      off="Off"
      covers={[path]}
    >
      {manifest.textAt([...path, "type"]) === "DatetimeBasedCursor" && (
        <FormatAdvice path={path} field={field} />
      )}
      <FieldOf
        path={stream}
        object={session.catalog.component("DeclarativeStream")}
        name="incremental_sync"
        label="Read only what is new"
        none="No, read everything each time"
      />
      <ValuesFor path={path} title="Test values for the cursor" />
      <CopyFrom path={path} />
    </Section>
  );
}

/** Offers the format of the cursor in the records last seen, if the manifest has none that fits. */
function FormatAdvice({ path, field }: { path: Path; field: string }) {
  const { session, manifest } = useForm();
  const record = session.runner.sampleOf(session.stream?.name);
  const value = display(objectOr(tryParseJson(record ?? ""))[field]);
  const [main, others] = [
    [...path, "datetime_format"],
    [...path, "cursor_datetime_formats"],
  ];
  const declared = [main, others].flatMap((at) => listOf(manifest.value(manifest.effective(at))));
  const format = useMissingFormat(value, declared.map(display).join("\n"));
  if (!format) return null;
  const use = () => session.edit([manifest.has(others) ? push(others, format) : set(main, format)]);
  return (
    <Notice
      tone="info"
      actions={
        <Button small onClick={use}>
          Use this format
        </Button>
      }
    >
      A record has <code>{value}</code>, which is <code>{format}</code>.
    </Notice>
  );
}

/** The declared formats come one on each line, as text compares equal from one drawing to the next. */
function useMissingFormat(value: string, declared: string): string | undefined {
  const [found, setFound] = useState<{ value: string; format?: string }>();
  useEffect(() => {
    if (value === "") return;
    const outdated = new AbortController();
    const body = { value, formats: declared.split("\n") };
    answer(server.POST("/api/datetime-format", { body, signal: outdated.signal })).then(
      ({ format }) => setFound({ value, format }),
      // The autosave reports a server that has gone, and advice can be done without.
      () => undefined,
    );
    return () => outdated.abort();
  }, [value, declared]);
  return found?.value === value ? found.format : undefined;
}
