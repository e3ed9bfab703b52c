import { useState } from "react";
import type { Workspace } from "../session/workspace";
import { readText } from "../ui/browser";
import { CodeArea } from "../ui/controls";
import { unusedName } from "../values/words";
import { connectorNameOf, isZip } from "./files";
import { FilePicker, NameField, StartForm } from "./parts";

export function FromManifest({ workspace }: { workspace: Workspace }) {
  const [name, setName] = useState(() => unusedName("imported", workspace.names, "-"));
  const [text, setText] = useState("");
  const [file, setFile] = useState<{ name: string; content: string | File }>();
  const take = async (picked: File) => {
    setFile({ name: picked.name, content: (await isZip(picked)) ? picked : await readText(picked) });
    setName(unusedName(connectorNameOf(picked.name), workspace.names, "-"));
  };
  const content = file?.content ?? text;
  return (
    <StartForm
      submit="Import"
      onSubmit={() =>
        typeof content === "string"
          ? workspace.create({ name, text: content })
          : workspace.importArchive(name, content)
      }
    >
      <FilePicker
        label={file?.name ?? "Choose or drop a manifest, or an exported .zip"}
        accept=".yaml,.yml,.json,.zip"
        onFile={take}
      />
      {!file && (
        <CodeArea
          label="Or paste a manifest"
          hint="Manifests written for Airbyte open as they are."
          rows={5}
          value={text}
          onChange={setText}
        />
      )}
      <NameField name={name} onChange={setName} />
    </StartForm>
  );
}

export function FromBlank({ workspace }: { workspace: Workspace }) {
  const [name, setName] = useState(() => unusedName("my-connector", workspace.names, "-"));
  return (
    <StartForm submit="Create" onSubmit={() => workspace.create({ name })}>
      <NameField name={name} onChange={setName} />
    </StartForm>
  );
}
