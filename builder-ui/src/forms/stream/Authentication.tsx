import { KeyRound } from "lucide-react";
import type { Manifest, Path } from "../../manifest/manifest";
import { kindAt } from "../../schema/wording";
import { FieldOf } from "../Field";
import { useForm } from "../form";
import { Section } from "../Section";
import { Authorize } from "./Authorize";
import { ValuesFor } from "./ValuesFor";

/** An API has one way in, so a first authenticator or certificate goes into the definition that the requester builds on. */
function holderOf(manifest: Manifest, requester: Path, field: string): Path {
  const written = manifest.placeAt(requester)?.slot.value;
  const base = written?.kind === "map" ? written.slots.find(({ key }) => key === "$ref")?.value : undefined;
  const definition = base?.kind === "scalar" && base.text.slice(2).split("/");
  const unset = !manifest.has([...requester, field]);
  return unset && definition && manifest.nodeAt(definition)?.kind === "map" ? definition : requester;
}

export function Authentication({ requester }: { requester: Path }) {
  const { session, manifest } = useForm();
  const path = [...requester, "authenticator"];
  const certificate = [...requester, "client_certificate"];
  const object = session.catalog.component("HttpRequester");
  return (
    <Section
      icon={KeyRound}
      title="Authentication"
      summary={kindAt(manifest, path) ?? kindAt(manifest, certificate)}
      off="None"
      covers={[path, certificate]}
    >
      <FieldOf
        path={holderOf(manifest, requester, "authenticator")}
        object={object}
        name="authenticator"
        label="Sign in with"
        none="No authentication"
      />
      <ValuesFor path={path} title="Your test values" />
      <Authorize key={path.join("/")} path={path} />
      <FieldOf
        path={holderOf(manifest, requester, "client_certificate")}
        object={object}
        name="client_certificate"
      />
      <ValuesFor path={certificate} title="Your certificate" />
    </Section>
  );
}
