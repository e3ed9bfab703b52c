import { Suspense, useSyncExternalStore } from "react";
import { useSession } from "../session/session";
import { Button, Empty, Notice } from "../ui/controls";
import { Dialog } from "../ui/overlays";
import { useStore } from "../values/store";
import { someOf } from "../values/words";
import { classesIn } from "./classes";
import type { Question } from "./components";
import { PythonListing } from "./lazy";

/** Says that the connector's Python does not run, and lets the user read it and allow it. */
export function Trust() {
  const { components, document } = useSession();
  const { obstacle, question } = useStore(components.status);
  const manifest = useSyncExternalStore(document.reading.subscribe, () => document.reading.get().manifest);
  const text = manifest?.text ?? "";
  const review = (
    <Button small onClick={() => void components.ask()}>
      Review the Python
    </Button>
  );
  return (
    <>
      {obstacle !== undefined && (components.file !== undefined || text.includes("class_name")) && (
        <div className="banner">
          <Notice tone="warning">{obstacle} Streams without Python still work.</Notice>
        </div>
      )}
      {components.needsTrust && components.servesIn(text) && (
        <div className="banner">
          <Notice tone="warning" actions={review}>
            <strong>This connector has Python that you have not trusted.</strong>{" "}
            {components.file !== undefined &&
              "Its components.py is new here, or was changed outside the IDE. "}
            None of it runs until you do.
          </Notice>
        </div>
      )}
      {question && <TrustDialog question={question} />}
    </>
  );
}

function TrustDialog({ question: { text, answer } }: { question: Question }) {
  const { name, components, document } = useSession();
  const classes = classesIn(document.text);
  return (
    <Dialog
      title={`Trust the Python of ${name}?`}
      wide
      submit="Trust it"
      dismiss="Not now"
      onSubmit={() => answer(true)}
      onClose={() => void answer(false)}
    >
      <p>
        Python can do whatever you can on the machine that runs the IDE, and it sees this connector's test
        values. Trust it only if you trust where it comes from.
      </p>
      <p className="muted">
        {text === undefined
          ? "There is no components.py, so only classes of Airbyte's CDK will run"
          : "All of this components.py will run"}
        , on {components.status.get().runsOn}.{" "}
        {classes.length > 0 && `The manifest names ${someOf(classes, 8)}. `}
        You are asked again if {text === undefined ? "a components.py arrives from" : "the file changes"}{" "}
        outside the IDE.
      </p>
      {text !== undefined && (
        <Suspense fallback={<Empty title="Opening components.py" />}>
          <PythonListing file={text} />
        </Suspense>
      )}
    </Dialog>
  );
}
