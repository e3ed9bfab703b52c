import {
  Check,
  ChevronDown,
  CircleAlert,
  Ellipsis,
  FlaskConical,
  FolderOpen,
  Plus,
  PlugZap,
  Telescope,
  Trash2,
} from "lucide-react";
import { useState } from "react";
import { CopiedTokenWarning } from "../home/CopiedTokenWarning";
import { ConnectorMenu } from "../home/ConnectorMenu";
import { PublishButton } from "../publish/PublishDialog";
import { AddPython } from "../python/actions";
import { DEFAULT_ENVIRONMENT, environmentLabel } from "../session/environments";
import { useSession } from "../session/session";
import { goTo, type Workspace } from "../session/workspace";
import { SyncButton } from "../sync/SyncButton";
import { AuditButton } from "../testing/Audit";
import { TestsButton } from "../testing/Tests";
import { Button, Checkbox } from "../ui/controls";
import { Dialog, MenuItem, NameDialog, Popover } from "../ui/overlays";
import { toastError } from "../ui/toasts";
import { TopBar } from "../ui/TopBar";
import { useStore } from "../values/store";

/** The bar above the panes. Actions on the whole connector are buttons at its end. */
export function Header({ workspace }: { workspace: Workspace }) {
  const session = useSession();
  const { name } = session;
  const trigger = (
    <>
      <span className="clip" title={name}>
        {name}
      </span>{" "}
      <ChevronDown />
    </>
  );
  return (
    <TopBar>
      <span className="slash">/</span>
      <ConnectorMenu
        workspace={workspace}
        connector={session}
        className="button quiet title"
        trigger={trigger}
      >
        <MenuItem icon={FolderOpen} onClick={() => goTo()}>
          All connectors
        </MenuItem>
        <hr />
        <AddPython />
      </ConnectorMenu>
      <SaveStatus />
      <span className="grow" />
      <EnvironmentMenu />
      <Button
        icon={PlugZap}
        title="Test the connection with these test values"
        onClick={() => session.inspect("check")}
      >
        Check
      </Button>
      <Button
        icon={Telescope}
        title="List the streams as a destination would see them"
        onClick={() => session.inspect("discover")}
      >
        Discover
      </Button>
      <TestsButton />
      <AuditButton />
      <SyncButton />
      <PublishButton />
    </TopBar>
  );
}

function SaveStatus() {
  const { autosave, components } = useSession();
  const waiting = [useStore(autosave.status), useStore(components.autosave.status)].filter(
    (file) => file.unsaved,
  );
  const unsaved = waiting.length > 0;
  const stuck = waiting.some(({ conflict, error }) => conflict !== undefined || error !== undefined);
  return (
    <span className={`save-status ${stuck ? "stuck" : ""}`} aria-label="Save status">
      {stuck ? <CircleAlert /> : unsaved ? <Ellipsis /> : <Check />}
      {stuck ? "Not saved" : unsaved ? "Saving" : "Saved"}
    </span>
  );
}

function EnvironmentMenu() {
  const session = useSession();
  const { environments } = session;
  const { names, chosen, gone } = useStore(environments.status);
  const [asking, setAsking] = useState<"create" | "delete">();
  const [copies, setCopies] = useState(true);
  const close = () => setAsking(undefined);
  const create = async (name: string) => {
    await environments.create(name, copies && !gone ? chosen : undefined);
    session.open("values");
  };
  const trigger = (
    <>
      <FlaskConical /> <span className="muted">Environment</span>{" "}
      <span className="clip">{environmentLabel(chosen)}</span> <ChevronDown />
    </>
  );
  return (
    <>
      <Popover
        label={`Environment: ${environmentLabel(chosen)}`}
        className="button quiet environment"
        trigger={trigger}
      >
        {names.map((name) => (
          <MenuItem key={name} onClick={() => void environments.choose(name).catch(toastError)}>
            <Check style={{ opacity: name === chosen && !gone ? 1 : 0 }} />{" "}
            <span className="clip">{environmentLabel(name)}</span>
          </MenuItem>
        ))}
        <hr />
        <MenuItem icon={Plus} onClick={() => setAsking("create")}>
          New environment…
        </MenuItem>
        {chosen !== DEFAULT_ENVIRONMENT && !gone && (
          <MenuItem icon={Trash2} danger onClick={() => setAsking("delete")}>
            <span className="clip">Delete {environmentLabel(chosen)}…</span>
          </MenuItem>
        )}
      </Popover>
      {asking === "create" && (
        <NameDialog
          title="New environment"
          submit="Create"
          initial=""
          hint="Another set of test values, such as sandbox."
          onSubmit={create}
          onClose={close}
        >
          {!gone && (
            <Checkbox
              label={`Start with the values of ${environmentLabel(chosen)}`}
              checked={copies}
              onChange={setCopies}
            />
          )}
          {copies && <CopiedTokenWarning manifest={session.document.manifest} />}
        </NameDialog>
      )}
      {asking === "delete" && (
        <Dialog
          title={`Delete ${environmentLabel(chosen)}?`}
          submit="Delete"
          danger
          onSubmit={() => environments.delete(chosen)}
          onClose={close}
        >
          <p>Its test values and secrets are deleted for good.</p>
          <p>
            Any rows that it synced leave the IDE. Their database is kept in the connector's folder, under{" "}
            <code>.sync/orphaned</code>.
          </p>
        </Dialog>
      )}
    </>
  );
}
