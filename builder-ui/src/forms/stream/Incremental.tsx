import { History } from "lucide-react";
import type { Path } from "../../manifest/manifest";
import { push, set } from "../../manifest/operations";
import { formatsOf } from "../../schema/datetimes";
import { kindAt } from "../../schema/wording";
import { Button, Notice } from "../../ui/controls";
import { display, listOf, objectOr, tryParseJson } from "../../values/json";
import { FieldOf } from "../Field";
import { useForm } from "../form";
import { Section } from "../Section";
import { CopyFrom } from "./CopyFrom";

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
  const fitting = formatsOf(value);
  const [format] = fitting;
  if (format === undefined || fitting.some((candidate) => declared.includes(candidate))) return null;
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
