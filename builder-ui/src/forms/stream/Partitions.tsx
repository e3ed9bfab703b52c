import { Plus } from "lucide-react";
import type { Path, Stream } from "../../manifest/manifest";
import { replace } from "../../manifest/operations";
import type { Shape } from "../../schema/catalog";
import { partitionKeys, possibleParents } from "../../schema/parents";
import { MenuItem, Popover } from "../../ui/overlays";
import { display, listOf } from "../../values/json";
import { FieldOf } from "../Field";
import { useForm } from "../form";

export function Partitions({ path, retriever }: { path: Path; retriever?: Shape }) {
  const { session, manifest } = useForm();
  const router = [...path, "partition_router"];
  const others = manifest.has(router) ? [] : possibleParents(manifest, router);
  const templates = partitionKeys(manifest, path).map(
    (keys) => `{{ stream_partition${keys.map((key) => `['${key}']`).join("")} }}`,
  );
  const adopt = (parent: Stream) => {
    const node = manifest.nodeAt(parent.path);
    if (!node) return;
    const parent_key = display(listOf(manifest.value([...parent.path, "primary_key"])).flat()[0] ?? "id");
    const config = {
      type: "ParentStreamConfig",
      stream: { $ref: manifest.referenceTo(node) },
      parent_key,
      partition_field: `parent_${parent_key}`,
    };
    session.edit([replace(router, { type: "SubstreamPartitionRouter", parent_stream_configs: [config] })]);
  };
  const trigger = (
    <>
      <Plus /> Choose a parent stream
    </>
  );
  return (
    <>
      {others.length > 0 && (
        <div>
          <Popover label="Choose a parent stream" className="button" trigger={trigger}>
            {others.map((stream, index) => (
              <MenuItem key={index} onClick={() => adopt(stream)}>
                {stream.name}
              </MenuItem>
            ))}
          </Popover>
        </div>
      )}
      {templates.length > 0 && (
        <div className="hint">
          Write {templates.length > 1 ? "these" : "this"} in the request, where the value belongs:
          {templates.map((template, index) => (
            <div key={index}>
              <code className="token-template">{template}</code>
            </div>
          ))}
        </div>
      )}
      <FieldOf
        path={path}
        object={retriever}
        name="partition_router"
        label="Repeat the request for"
        none="Nothing: send it once"
      />
    </>
  );
}
