import type { Api } from "../api/client";
import type { Workspace } from "../session/workspace";
import { readText } from "../ui/browser";
import { Checkbox, CodeArea, Labelled, Notice } from "../ui/controls";
import { useStore } from "../values/store";
import { drafting, MAX_PROBES } from "./drafting";
import { FilePicker, StartForm } from "./parts";
import { MostProbes, Progress } from "./Probes";

export function FromRequest({ workspace, onDraft }: { workspace: Workspace; onDraft: () => void }) {
  const { request, placeholders } = useStore(drafting.status);
  const demo = (
    <button
      type="button"
      className="link"
      onClick={() => drafting.setCommand(workspace.view.get().demo.curl)}
    >
      No API at hand? Use the demo shop
    </button>
  );
  return (
    <>
      <StartForm
        submit="Send the request"
        aside={demo}
        onSubmit={async () => (await drafting.send()) && onDraft()}
      >
        <CodeArea
          label="URL or cURL command"
          hint="Credentials in it become secret inputs and stay out of the manifest."
          autoFocus
          placeholder={"curl https://api.example.com/v1/orders \\\n  -H 'Authorization: Bearer …'"}
          value={request.command}
          onChange={(command) => drafting.setCommand(command)}
        />
        {placeholders.length > 0 && (
          <Notice tone="info">
            The command names what only your terminal knows. Give it here, and send again.
          </Notice>
        )}
        {placeholders.map((placeholder, index) => (
          <PlaceholderField
            key={placeholder.source + placeholder.name}
            placeholder={placeholder}
            first={index === 0}
          />
        ))}
        <ProbeLimit limit={request.maxProbes ?? MAX_PROBES} />
      </StartForm>
      <Progress />
    </>
  );
}

function ProbeLimit({ limit }: { limit: number }) {
  return (
    <div className="row probe-limit">
      <Checkbox
        label="Prove paging and filters by repeating this read with other parameters"
        checked={limit > 0}
        onChange={(on) => drafting.change({ maxProbes: on ? undefined : 0 })}
      />
      {limit > 0 && <MostProbes limit={limit} onChange={(maxProbes) => drafting.change({ maxProbes })} />}
    </div>
  );
}

function PlaceholderField({ placeholder, first }: { placeholder: Api["Placeholder"]; first: boolean }) {
  const { source, name } = placeholder;
  const value = drafting.valueOf(placeholder);
  if (source === "FILE") {
    const file = name === "-" ? "what cURL reads from its standard input" : name;
    return (
      <FilePicker
        label={value === undefined ? `Choose or drop ${file}` : `Got ${file}`}
        onFile={async (picked) => drafting.fill(placeholder, (await readText(picked)).replace(/^\uFEFF/, ""))}
      />
    );
  }
  return (
    <Labelled label={source === "VARIABLE" ? `Value of $${name}` : `Output of ${name}`}>
      {(id) => (
        <input
          id={id}
          className="code"
          type="password"
          autoComplete="off"
          autoFocus={first}
          required
          value={value ?? ""}
          onChange={({ target }) => drafting.fill(placeholder, target.value)}
        />
      )}
    </Labelled>
  );
}
