import { FileText, PlugZap, Settings2 } from "lucide-react";
import { fieldsOf } from "../schema/catalog";
import { humanize } from "../values/words";
import { FieldOf, Rest } from "./Field";
import { useForm } from "./form";
import { TextField } from "./scalars";
import { Section } from "./Section";

const ELSEWHERE = [
  "version",
  "description",
  "check",
  "streams",
  "dynamic_streams",
  "spec",
  "definitions",
  "schemas",
  "metadata",
];

const TITLES: Record<string, string> = {
  api_budget: "Rate limits",
  concurrency_level: "Concurrency",
  max_concurrent_async_job_count: "Jobs at a time",
};

const titleOf = (name: string) => TITLES[name] ?? humanize(name);

/** What belongs to the connector as a whole. */
export function SettingsForm() {
  const { session, manifest } = useForm();
  const { root } = session.catalog;
  return (
    <>
      <Section icon={FileText} title="About" startsOpen>
        <TextField
          path={["description"]}
          shape={root.properties?.description ?? {}}
          label="Description"
          multiline
        />
        <FieldOf path={[]} object={root} name="version" />
        {manifest.has(["spec"]) && (
          <Rest
            path={["spec"]}
            object={session.catalog.component("Spec")}
            shown={["connection_specification"]}
          />
        )}
      </Section>
      <Section
        icon={PlugZap}
        title="Connection check"
        summary={manifest.has(["check"]) ? "Set" : undefined}
        off="Not set"
        covers={[["check"]]}
      >
        <FieldOf path={[]} object={root} name="check" />
      </Section>
      {fieldsOf(root)
        .filter(([name]) => !ELSEWHERE.includes(name))
        .map(([name]) => (
          <Section
            key={name}
            icon={Settings2}
            title={titleOf(name)}
            summary={manifest.has([name]) ? "Set" : undefined}
            off="Not set"
            covers={[[name]]}
          >
            <FieldOf path={[]} object={root} name={name} label={titleOf(name)} />
          </Section>
        ))}
    </>
  );
}
