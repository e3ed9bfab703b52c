import { Network, Rows3, Settings2, ShieldAlert, WandSparkles } from "lucide-react";
import { useState } from "react";
import type { Path } from "../../manifest/manifest";
import { typeName } from "../../schema/catalog";
import { kindAt, labelOf } from "../../schema/wording";
import { Tabs } from "../../ui/controls";
import { count } from "../../values/words";
import { MapField } from "../collections";
import { Field, FieldOf, Fields, PARAMETERS, Rest } from "../Field";
import { useForm, type Form } from "../form";
import { Marks, More } from "../Frame";
import { Section } from "../Section";
import { Authentication } from "./Authentication";
import { CopyFrom } from "./CopyFrom";
import { Incremental } from "./Incremental";
import { Job, JOB_FIELDS } from "./Job";
import { Pagination } from "./Pagination";
import { Partitions } from "./Partitions";
import { Records } from "./Records";
import { Request } from "./Request";

const SIMPLE_FIELDS = ["requester", "record_selector", "paginator", "decoder"];

/** The type of the component at a path, written or implied. */
function typeAt({ session: { catalog }, manifest }: Form, path: Path): string | undefined {
  const object = catalog.objectFor(catalog.shapeAt(manifest, path), manifest.textAt([...path, "type"]));
  return object && typeName(object);
}

export function StreamForm({ path }: { path: Path }) {
  const { session, manifest } = useForm();
  const type = manifest.textAt([...path, "type"]) || "DeclarativeStream";
  if (type === "DeclarativeStream") return <PlainStream path={path} />;
  if (type === "StateDelegatingStream") return <DelegatingStream path={path} />;
  return (
    <Section icon={Settings2} title={labelOf(type)} startsOpen covers={[path]}>
      <Field
        path={path}
        shape={session.catalog.shapeAt(manifest, path) ?? {}}
        label="Kind of stream"
        required
      />
    </Section>
  );
}

const DELEGATES = [
  { key: "full_refresh_stream", label: "The first read" },
  { key: "incremental_stream", label: "Reads with a state" },
] as const;

function DelegatingStream({ path }: { path: Path }) {
  const object = useForm().session.catalog.component("StateDelegatingStream");
  const [delegate, setDelegate] = useState<(typeof DELEGATES)[number]["key"]>("full_refresh_stream");
  return (
    <>
      <div>
        <Tabs label="Delegate" look="segments" tabs={DELEGATES} chosen={delegate} onChoose={setDelegate} />
      </div>
      <Marks paths={[path]} />
      <PlainStream key={delegate} path={[...path, delegate]} />
      <Section icon={Settings2} title="For both reads">
        <Fields path={path} object={object ?? {}} omit={["name", ...DELEGATES.map(({ key }) => key)]} />
      </Section>
    </>
  );
}

/** A stream in the order of a read: request, authentication, records, pages, state. */
function PlainStream({ path }: { path: Path }) {
  const form = useForm();
  const { session, manifest } = form;
  const stream = session.catalog.component("DeclarativeStream");
  const retrieverPath = [...path, "retriever"];
  const requester = [...retrieverPath, "requester"];
  const handler = [...requester, "error_handler"];
  const router = [...retrieverPath, "partition_router"];
  const changes = [...path, "transformations"];
  const type = typeAt(form, retrieverPath);
  const retriever = session.catalog.component(type);
  const simple = type === "SimpleRetriever" && typeAt(form, requester) === "HttpRequester";
  const job = type === "AsyncRetriever";
  const parent = manifest.textAt([...router, "parent_stream_configs", 0, "stream", "name"]);
  const changeCount = manifest.keys(changes).length;
  const placed = ["name", "primary_key", "incremental_sync", "transformations", "retriever"];

  return (
    <>
      <Marks paths={simple || job ? [path, retrieverPath] : [path]} />
      {simple ? (
        <>
          <Request
            path={requester}
            startsOpen
            elsewhere={["authenticator", "client_certificate", "error_handler"]}
          />
          <Authentication requester={requester} />
          <Records path={path} stream={stream} retriever={retriever} />
          <Pagination path={[...retrieverPath, "paginator"]} />
        </>
      ) : job ? (
        <>
          <Job path={retrieverPath} />
          <Section icon={Rows3} title="Records" covers={[[...path, "primary_key"]]}>
            <FieldOf path={path} object={stream} name="primary_key" />
          </Section>
        </>
      ) : (
        <Section
          icon={Settings2}
          title="Retrieval"
          summary={kindAt(manifest, retrieverPath)}
          startsOpen
          covers={[retrieverPath]}
        >
          <FieldOf path={path} object={stream} name="primary_key" />
          <FieldOf path={path} object={stream} name="retriever" />
        </Section>
      )}
      <Incremental stream={path} />
      {(simple || job) && (
        <Section
          icon={Network}
          title="Parent stream"
          summary={parent ? `For each record of ${parent}` : kindAt(manifest, router)}
          off="None"
          covers={[router]}
        >
          <Partitions path={retrieverPath} retriever={retriever} />
        </Section>
      )}
      <Section
        icon={WandSparkles}
        title="Transformations"
        summary={changeCount > 0 ? count(changeCount, "step") : undefined}
        off="None"
        covers={[changes]}
      >
        <FieldOf path={path} object={stream} name="transformations" label="Steps" />
        <CopyFrom path={changes} />
      </Section>
      {simple && (
        <Section
          icon={ShieldAlert}
          title="Error handling"
          summary={kindAt(manifest, handler)}
          off="Default"
          covers={[handler]}
        >
          <FieldOf
            path={requester}
            object={session.catalog.component("HttpRequester")}
            name="error_handler"
            label="When a request fails"
          />
          <CopyFrom path={handler} />
        </Section>
      )}
      <Section icon={Settings2} title="Advanced">
        <MapField path={[...path, "$parameters"]} shape={PARAMETERS} label="Parameters" />
        <Rest path={path} object={stream} shown={placed} label="Stream options" />
        {(simple || job) && (
          <>
            <Rest
              path={retrieverPath}
              object={retriever}
              shown={[...(job ? JOB_FIELDS : SIMPLE_FIELDS), "partition_router"]}
              label="Retriever options"
            />
            <More label="Another kind of retriever" paths={[]}>
              <FieldOf path={path} object={stream} name="retriever" />
            </More>
          </>
        )}
      </Section>
    </>
  );
}
