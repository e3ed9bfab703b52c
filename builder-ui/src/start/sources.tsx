import { useState } from "react";
import { answer, server, type Api } from "../api/client";
import type { Workspace } from "../session/workspace";
import { readText } from "../ui/browser";
import { CodeArea } from "../ui/controls";
import { unusedName } from "../values/words";
import { connectorNameOf, isZip } from "./files";
import { FilePicker, NameField, StartForm } from "./parts";

interface RequestProps {
  workspace: Workspace;
  command: string;
  onCommand: (command: string) => void;
  onDraft: (draft: Api["Draft"]) => void;
}

export function FromRequest({ workspace, command, onCommand, onDraft }: RequestProps) {
  const demo = (
    <button type="button" className="link" onClick={() => onCommand(workspace.view.get().demo.curl)}>
      No API at hand? Use the demo shop
    </button>
  );
  return (
    <StartForm
      submit="Send the request"
      aside={demo}
      onSubmit={async () => onDraft(await answer(server.POST("/api/drafts", { body: { command } })))}
    >
      <CodeArea
        label="URL or cURL command"
        hint="Headwater sends it once and proposes how to read the API. Credentials in it become secret inputs and stay out of the manifest."
        autoFocus
        placeholder={"curl https://api.example.com/v1/orders \\\n  -H 'Authorization: Bearer …'"}
        value={command}
        onChange={onCommand}
      />
    </StartForm>
  );
}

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
