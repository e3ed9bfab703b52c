import { ArchiveRestore, Cable, Ellipsis, FolderOpen, Plus, Search, Store } from "lucide-react";
import { useState } from "react";
import type { Api } from "../api/client";
import { addressOf, type Workspace } from "../session/workspace";
import { Button, Empty } from "../ui/controls";
import { NameDialog } from "../ui/overlays";
import { Sections, TopBar } from "../ui/TopBar";
import { useStore } from "../values/store";
import { unusedName } from "../values/words";
import { ConnectorMenu } from "./ConnectorMenu";

function when(instant: string): string {
  return new Date(instant).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function Home({ workspace }: { workspace: Workspace }) {
  const { folder, connectors, trash } = useStore(workspace.view);
  const [filter, setFilter] = useState("");
  const [restoring, setRestoring] = useState<Api["DeletedConnector"]>();
  const shown = connectors.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  const addDemo = () => workspace.create({ name: unusedName("demo-shop", workspace.names, "-"), demo: true });
  const restore = (deleted: Api["DeletedConnector"]) =>
    unusedName(deleted.name, workspace.names) !== deleted.name
      ? setRestoring(deleted)
      : workspace.restore(deleted.id);
  return (
    <>
      <TopBar>
        <Sections current="Connectors" />
      </TopBar>
      <main className="page">
        <div className="page-content stack">
          <div className="row">
            <div className="grow">
              <h1>Connectors</h1>
              <p className="lead">
                Each is a folder in <code>{folder}</code>
              </p>
            </div>
            <Button icon={Store} onClick={addDemo}>
              Add the demo shop
            </Button>
            <a className="button primary" href="#/new">
              <Plus /> New connector
            </a>
          </div>
          {(connectors.length > 8 || filter !== "") && (
            <input
              type="search"
              aria-label="Filter connectors"
              placeholder="Filter connectors"
              value={filter}
              onChange={({ target }) => setFilter(target.value)}
            />
          )}
          {connectors.length === 0 ? (
            <div className="card">
              <Empty icon={FolderOpen} title="No connectors yet">
                Start one from an API's URL, or add the demo shop, which works offline.
              </Empty>
            </div>
          ) : shown.length === 0 ? (
            <div className="card">
              <Empty
                icon={Search}
                title="No connector matches"
                actions={<Button onClick={() => setFilter("")}>Clear the filter</Button>}
              />
            </div>
          ) : (
            <ul className="listing" aria-label="Connectors">
              {shown.map(({ id, name, modifiedAt }) => (
                <li key={id}>
                  <a href={addressOf(name)}>
                    <span className="tile">
                      <Cable />
                    </span>
                    <strong className="grow">{name}</strong>
                    <span className="muted">Edited {when(modifiedAt)}</span>
                  </a>
                  <ConnectorMenu workspace={workspace} connector={{ id, name }} trigger={<Ellipsis />} />
                </li>
              ))}
            </ul>
          )}
          {trash.length > 0 && (
            <>
              <h2 className="heading">Trash</h2>
              <ul className="listing" aria-label="Trash">
                {trash.map((deleted) => (
                  <li key={deleted.id}>
                    <div>
                      <span className="grow">{deleted.name}</span>
                      <span className="muted">Deleted {when(deleted.deletedAt)}</span>
                    </div>
                    <Button
                      small
                      icon={ArchiveRestore}
                      aria-label={`Restore ${deleted.name}`}
                      onClick={() => restore(deleted)}
                    >
                      Restore
                    </Button>
                  </li>
                ))}
              </ul>
            </>
          )}
        </div>
      </main>
      {restoring && (
        <NameDialog
          title={`Restore ${restoring.name}`}
          submit="Restore"
          hint="Another connector has its old name."
          initial={unusedName(restoring.name, workspace.names, "-")}
          onSubmit={(name) => workspace.restore(restoring.id, name)}
          onClose={() => setRestoring(undefined)}
        />
      )}
    </>
  );
}
