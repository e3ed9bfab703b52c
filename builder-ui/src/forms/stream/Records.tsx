import { Rows3 } from "lucide-react";
import type { Path } from "../../manifest/manifest";
import type { Shape } from "../../schema/catalog";
import { kindAt } from "../../schema/wording";
import { display, listOf } from "../../values/json";
import { FieldOf, Rest } from "../Field";
import { useForm } from "../form";
import { Marks } from "../Frame";
import { Section } from "../Section";

export function Records({ path, stream, retriever }: { path: Path; stream?: Shape; retriever?: Shape }) {
  const { manifest, session } = useForm();
  const retrieverPath = [...path, "retriever"];
  const selectorPath = [...retrieverPath, "record_selector"];
  const extractorPath = [...selectorPath, "extractor"];
  const selector = session.catalog.component("RecordSelector");
  const words = (at: Path) => listOf(manifest.value(manifest.effective(at))).map(display);
  const key = words([...path, "primary_key"]).join(", ");
  const recordPath = [...extractorPath, "field_path"];
  const where = manifest.has(manifest.effective(recordPath))
    ? words(recordPath).join(" › ") || "The whole response"
    : (kindAt(manifest, extractorPath) ?? "Not set");
  return (
    <Section
      icon={Rows3}
      title="Records"
      summary={key ? `${where}, keyed by ${key}` : where}
      covers={[selectorPath, [...path, "primary_key"], [...retrieverPath, "decoder"]]}
    >
      <Marks paths={[selectorPath]} />
      <FieldOf path={selectorPath} object={selector} name="extractor" label="The records are" hint="" />
      <FieldOf
        path={path}
        object={stream}
        name="primary_key"
        hint="The fields that tell one record from another."
      />
      <FieldOf
        path={retrieverPath}
        object={retriever}
        name="decoder"
        label="Response format"
        none="JSON"
        hint=""
      />
      <Rest path={selectorPath} object={selector} shown={["extractor"]} />
    </Section>
  );
}
