import { ClipboardPaste } from "lucide-react";
import { useState } from "react";
import { useSession } from "../session/session";
import { Button, CodeArea } from "../ui/controls";
import { Dialog } from "../ui/overlays";
import { printJson } from "../values/json";
import { readPastedConfig } from "./pastedConfig";

/** Takes all the test values at once, from a config that the user already has. */
export function PasteConfig() {
  const { environments } = useSession();
  const [text, setText] = useState<string>();
  const store = () => {
    const config = readPastedConfig(text ?? "");
    return environments.change(
      Object.entries(config).map(([key, value]) => ({ path: [key], json: printJson(value) })),
    );
  };
  return (
    <div>
      <Button small icon={ClipboardPaste} onClick={() => setText("")}>
        Paste a config
      </Button>
      {text !== undefined && (
        <Dialog
          title="Paste a config"
          wide
          submit="Store"
          onSubmit={store}
          onClose={() => setText(undefined)}
        >
          <CodeArea
            label="Config"
            hint="A JSON object. Its keys replace the test values of the same names."
            rows={10}
            value={text}
            onChange={setText}
          />
        </Dialog>
      )}
    </div>
  );
}
