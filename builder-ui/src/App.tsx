import { CircleAlert } from "lucide-react";
import { Component, lazy, Suspense, useEffect, useState, useSyncExternalStore, type ReactNode } from "react";
import { connectionAt, CONNECTIONS } from "./connections/addresses";
import { Home } from "./home/Home";
import { Ide } from "./ide/Ide";
import { migrateTargets } from "./publish/target";
import { SessionContext } from "./session/session";
import { goTo, Workspace } from "./session/workspace";
import { Start } from "./start/Start";
import { Button, Empty } from "./ui/controls";
import { ToastList } from "./ui/ToastList";
import { TopBar } from "./ui/TopBar";
import { useStore } from "./values/store";
import { messageOf } from "./values/words";

const Connections = lazy(() => import("./connections/Connections"));

function followHash(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

function Failed({ title, error, retry }: { title: string; error: unknown; retry: () => void }) {
  const actions = (
    <>
      <Button onClick={retry}>Try again</Button>
      <Button
        onClick={() => {
          goTo();
          retry();
        }}
      >
        All connectors
      </Button>
    </>
  );
  return (
    <Empty icon={CircleAlert} title={title} actions={actions}>
      {messageOf(error)}
    </Empty>
  );
}

/** Shows its children once something has loaded. */
function Loaded<Value>({
  what,
  load,
  children,
}: {
  what: string;
  load: () => Promise<Value>;
  children: (value: Value) => ReactNode;
}) {
  const [attempt, setAttempt] = useState(() => ({ load }));
  const [result, setResult] = useState<{ value: Value } | { error: unknown }>();
  useEffect(() => {
    attempt.load().then(
      (value) => setResult({ value }),
      (error: unknown) => setResult({ error }),
    );
  }, [attempt]);
  if (result && "value" in result) return children(result.value);
  return (
    <>
      <TopBar />
      {result ? (
        <Failed title={`Cannot open ${what}`} error={result.error} retry={() => setAttempt({ load })} />
      ) : (
        <Empty title={`Opening ${what}`} />
      )}
    </>
  );
}

/** Catches a fault in drawing a page. Sessions live outside the pages, so no edit is lost. */
class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    return error ? (
      <Failed
        title="This page could not be shown"
        error={error}
        retry={() => this.setState({ error: undefined })}
      />
    ) : (
      this.props.children
    );
  }
}

function Pages({ workspace }: { workspace: Workspace }) {
  const hash = useSyncExternalStore(followHash, () => location.hash);
  const { name, id } = useStore(workspace.place);
  useEffect(() => void (document.title = name ? `${name} · Headwater` : "Headwater"), [name]);
  if (hash.startsWith(CONNECTIONS))
    return (
      <Suspense fallback={<TopBar />}>
        <Connections workspace={workspace} name={connectionAt(hash)} />
      </Suspense>
    );
  if (!name) return hash === "#/new" ? <Start workspace={workspace} /> : <Home workspace={workspace} />;
  return (
    <Loaded key={id ?? name} what={name} load={() => workspace.session(id ?? name)}>
      {(session) => (
        <SessionContext value={session}>
          <Ide workspace={workspace} />
        </SessionContext>
      )}
    </Loaded>
  );
}

async function loadWorkspace(): Promise<Workspace> {
  const workspace = await Workspace.load();
  migrateTargets(workspace.view.get());
  return workspace;
}

export function App() {
  return (
    <>
      <Loaded what="the workspace" load={loadWorkspace}>
        {(workspace) => (
          <Boundary>
            <Pages workspace={workspace} />
          </Boundary>
        )}
      </Loaded>
      <ToastList />
    </>
  );
}
