import { Boxes, Plus, Telescope, Trash2 } from "lucide-react";
import { useState } from "react";
import { prune } from "../manifest/operations";
import { addDynamicStreams, DYNAMIC } from "../manifest/streams";
import { kindAt } from "../schema/wording";
import { Button, Empty, IconButton } from "../ui/controls";
import { useRowKeys } from "../ui/rowKeys";
import { FieldOf, Rest } from "./Field";
import { useForm } from "./form";
import { Section } from "./Section";
import { StreamForm } from "./stream/StreamForm";

/** Streams that are copies of a template, one for each item that an input or the API lists. */
export function DynamicForm() {
  const { session, manifest } = useForm();
  const names = manifest
    .keys(DYNAMIC)
    .map((key, index) => manifest.textAt([...DYNAMIC, key, "name"]) || `Group ${index + 1}`);
  // The choice is a row's key, so that it follows its group when the list changes elsewhere.
  const rows = useRowKeys(names);
  const [wanted, setWanted] = useState<number | "newest">(0);
  const add = () => session.edit([addDynamicStreams(manifest)]) && setWanted("newest");
  if (names.length === 0) {
    return (
      <Empty
        icon={Boxes}
        title="No dynamic streams"
        actions={
          <Button icon={Plus} onClick={add}>
            Add a group
          </Button>
        }
      >
        When the API has a table for each project or form, one template can become a stream for each of them.
      </Empty>
    );
  }
  const index = wanted === "newest" ? names.length - 1 : Math.max(rows.indexOf(wanted), 0);
  const path = [...DYNAMIC, index];
  const resolver = [...path, "components_resolver"];
  const field = { path, object: session.catalog.component("DynamicDeclarativeStream") };
  return (
    <>
      <div className="row">
        <select
          aria-label="Group"
          value={index}
          onChange={({ target }) => setWanted(rows[Number(target.value)] ?? 0)}
        >
          {names.map((name, position) => (
            <option key={position} value={position}>
              {name}
            </option>
          ))}
        </select>
        <IconButton icon={Plus} label="Add a group" onClick={add} />
        <IconButton icon={Trash2} label="Remove this group" onClick={() => session.edit([prune(path)])} />
        <Button icon={Telescope} onClick={() => session.inspect("discover")}>
          List the streams
        </Button>
      </div>
      <Section icon={Boxes} title="Which streams" summary={kindAt(manifest, resolver)} covers={[resolver]}>
        <FieldOf {...field} name="components_resolver" label="Make a stream for" />
        <Rest {...field} shown={["components_resolver", "stream_template"]} />
      </Section>
      <h2 className="heading">The template of each</h2>
      <StreamForm key={rows[index]} path={[...path, "stream_template"]} />
    </>
  );
}
