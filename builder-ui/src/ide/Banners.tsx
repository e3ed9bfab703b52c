import { Trust } from "../python/Trust";
import { environmentLabel } from "../session/environments";
import { useSession } from "../session/session";
import type { Workspace } from "../session/workspace";
import { download } from "../ui/browser";
import { Button, Notice } from "../ui/controls";
import { useField, useStore } from "../values/store";
import { unusedName } from "../values/words";
import { Conflict } from "./Conflict";

const MAX_OFFERED = 4;

/** What has happened elsewhere to the open connector, and needs the user's decision. */
export function Banners({ workspace }: { workspace: Workspace }) {
  const session = useSession();
  const connectors = useField(workspace.view, "connectors");
  if (!connectors.some(({ id }) => id === session.id)) return <ConnectorGone workspace={workspace} />;
  return (
    <>
      <Conflict name="the manifest" file={session} />
      <Conflict name="components.py" file={session.components} />
      <Trust />
      <EnvironmentGone />
    </>
  );
}

function ConnectorGone({ workspace }: { workspace: Workspace }) {
  const { id, name, document, autosave, components } = useSession();
  const unsavedPython = useField(components.autosave.status, "unsaved");
  const unsaved = useField(autosave.status, "unsaved") || unsavedPython;
  const trashed = useField(workspace.view, "trash").find(({ connectorId }) => connectorId === id);
  const freeName = unusedName(name, workspace.names, "-");
  const actions = (
    <>
      {trashed && (
        <Button small onClick={() => workspace.restore(trashed.id, freeName)}>
          {freeName === name ? "Restore it" : `Restore it as ${freeName}`}
        </Button>
      )}
      <Button small onClick={() => download(`${name}.yaml`, new Blob([document.file]))}>
        Download this manifest
      </Button>
      {components.file !== undefined && (
        <Button small onClick={() => download("components.py", new Blob([components.document.file]))}>
          Download components.py
        </Button>
      )}
      {workspace.names.includes(name) && (
        <Button small onClick={() => workspace.forget(id)}>
          {unsaved ? "Drop my edits and open the new one" : "Open the new one"}
        </Button>
      )}
    </>
  );
  return (
    <div className="banner">
      <Notice tone="warning" actions={actions}>
        <strong>
          This connector {trashed ? "was moved to the trash" : "is no longer in the workspace"}.
        </strong>{" "}
        {workspace.names.includes(name) && "Another one has its name now. "}
        {unsaved && "Your edits wait in this tab."}
      </Notice>
    </div>
  );
}

function EnvironmentGone() {
  const { environments } = useSession();
  const { names, chosen, gone } = useStore(environments.status);
  if (!gone) return null;
  const offered = [...new Set([...names.filter((name) => name === chosen), ...names])].slice(0, MAX_OFFERED);
  const actions = offered.map((name) => (
    <Button key={name} small onClick={() => environments.choose(name)}>
      Use {name === chosen && "the new "}
      {environmentLabel(name)}
    </Button>
  ));
  return (
    <div className="banner">
      <Notice tone="warning" actions={actions}>
        <strong>The environment {environmentLabel(chosen)} was deleted.</strong> Nothing runs until you choose
        another.
      </Notice>
    </div>
  );
}
