import { FileCode, FileJson, FilePlus, LayoutGrid, Terminal } from "lucide-react";
import { useEffect, useState } from "react";
import { Gallery } from "../gallery/Gallery";
import type { Workspace } from "../session/workspace";
import { TopBar } from "../ui/TopBar";
import { useField } from "../values/store";
import { drafting } from "./drafting";
import { DraftReview } from "./DraftReview";
import { EndpointPicker } from "./EndpointPicker";
import { FromBlank, FromManifest } from "./sources";
import { FromOpenApi } from "./FromOpenApi";
import { FromRequest } from "./FromRequest";
import { importing } from "./importing";
import { ImportReview } from "./ImportReview";

const WAYS = [
  { key: "request", icon: Terminal, title: "URL or cURL", text: "Start from one request" },
  { key: "openapi", icon: FileJson, title: "OpenAPI", text: "Pick from a file or URL" },
  { key: "manifest", icon: FileCode, title: "Import", text: "Bring an existing manifest" },
  { key: "blank", icon: FilePlus, title: "Blank", text: "Fill in the forms yourself" },
  // Last, so that the arrow keys reach the others without opening it, which asks the registry.
  { key: "gallery", icon: LayoutGrid, title: "Gallery", text: "Add one of Airbyte's connectors" },
] as const;

type Step = "form" | "review" | "endpoints" | "streams";

function stepInHistory(): Step | undefined {
  return (history.state as { step?: Step } | null)?.step;
}

/** Each step is an entry in the browser's history, so that its Back button leads to the one before. */
function useStep(): [Step | undefined, (next: Step) => void] {
  const [step, setStep] = useState(stepInHistory);
  useEffect(() => {
    // A command that has become a connector is offered again only to a user who comes back to it.
    if (stepInHistory() === undefined && drafting.status.get().used) drafting.setCommand("");
    const follow = () => {
      drafting.abandon();
      setStep(stepInHistory());
    };
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  const advance = (next: Step) => {
    const current = stepInHistory();
    if (current !== next) {
      history.replaceState({ step: current ?? "form" }, "");
      history.pushState({ step: next }, "");
    }
    setStep(next);
  };
  return [step, advance];
}

export function Start({ workspace }: { workspace: Workspace }) {
  const [step, advance] = useStep();
  const isImport = step === "endpoints" || step === "streams";
  const [way, setWay] = useState<(typeof WAYS)[number]["key"]>(isImport ? "openapi" : "request");
  const outline = useField(importing.status, "outline");
  const imported = useField(importing.status, "draft");
  const draft = useField(drafting.status, "draft");
  return (
    <>
      <TopBar />
      {draft && step === "review" ? (
        <DraftReview key={draft.id} workspace={workspace} first={draft} />
      ) : imported && step === "streams" ? (
        <ImportReview workspace={workspace} draft={imported} />
      ) : outline && isImport ? (
        <EndpointPicker workspace={workspace} outline={outline} onDraft={() => advance("streams")} />
      ) : (
        <main className="page">
          <div className="page-content stack">
            <div>
              <h1>New connector</h1>
              <p className="lead">Start from what you have. Everything can be changed afterwards.</p>
            </div>
            <div className="ways" role="radiogroup" aria-label="Start from">
              {WAYS.map(({ key, icon: Icon, title, text }) => (
                <label key={key} className="way">
                  <input type="radio" name="way" checked={way === key} onChange={() => setWay(key)} />
                  <Icon />
                  <strong>{title}</strong>
                  <span className="muted">{text}</span>
                </label>
              ))}
            </div>
            {way === "request" && <FromRequest workspace={workspace} onDraft={() => advance("review")} />}
            {way === "openapi" && <FromOpenApi onListed={() => advance("endpoints")} />}
            {way === "manifest" && <FromManifest workspace={workspace} />}
            {way === "blank" && <FromBlank workspace={workspace} />}
            {way === "gallery" && <Gallery workspace={workspace} />}
          </div>
        </main>
      )}
    </>
  );
}
