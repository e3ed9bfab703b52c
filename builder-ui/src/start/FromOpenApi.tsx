import type { Api } from "../api/client";
import { readText } from "../ui/browser";
import { CodeArea, Labelled } from "../ui/controls";
import { useStore } from "../values/store";
import { importing } from "./importing";
import { FilePicker, StartForm } from "./parts";

export function FromOpenApi({ onListed }: { onListed: () => void }) {
  const { url, text, outline } = useStore(importing.status);
  const list = async (file: Api["OpenApiFile"]) => {
    await importing.list(file);
    onListed();
  };
  const submit = () => {
    const given = (url || text).trim();
    if (given === "") throw new Error("Choose a file, give its URL, or paste it.");
    return list(url !== "" || /^https?:\S+$/.test(given) ? { url: given } : { document: text });
  };
  const resume = outline && (
    <button type="button" className="link" onClick={onListed}>
      Go on with {outline.title}
    </button>
  );
  return (
    <StartForm submit="List the endpoints" onSubmit={submit} aside={resume}>
      <FilePicker
        label="Choose or drop a Swagger 2 or OpenAPI 3 file, in YAML or JSON"
        accept=".yaml,.yml,.json"
        onFile={async (file) => list({ document: await readText(file) })}
      />
      <Labelled label="Or give its URL">
        {(id) => (
          <input
            id={id}
            className="code"
            spellCheck={false}
            autoComplete="off"
            placeholder="https://api.example.com/openapi.json"
            value={url}
            onChange={({ target }) => importing.status.update({ url: target.value })}
          />
        )}
      </Labelled>
      <CodeArea
        label="Or paste it"
        rows={3}
        required={false}
        value={text}
        onChange={(changed) => importing.status.update({ text: changed, url: "" })}
      />
    </StartForm>
  );
}
