import { CircleAlert, CloudOff, Search } from "lucide-react";
import { useState } from "react";
import { answer, ApiException, server, type Api } from "../api/client";
import type { Workspace } from "../session/workspace";
import { Button, Empty, Notice } from "../ui/controls";
import { count, messageOf } from "../values/words";
import { AddDialog } from "./AddDialog";
import { matching } from "./matching";
import { useLoaded } from "./useLoaded";

const FIRST_SHOWN = 24;

const loadGallery = (refresh: boolean) =>
  answer(server.GET("/api/gallery", { params: { query: { refresh } } }));

export function Gallery({ workspace }: { workspace: Workspace }) {
  const { value: gallery, error, retry } = useLoaded(loadGallery);
  if (gallery) return <Listing workspace={workspace} gallery={gallery} retry={retry} />;
  const offline = error instanceof ApiException && error.detail?.code === "UNREACHABLE";
  return (
    <div className="card">
      {error ? (
        <Empty
          icon={offline ? CloudOff : CircleAlert}
          title={offline ? "The gallery is offline" : "The gallery could not be loaded"}
          actions={<Button onClick={retry}>Try again</Button>}
        >
          {offline && "The other ways to start need no registry. "}
          <span className="gallery-cause">{messageOf(error)}</span>
        </Empty>
      ) : (
        <Empty title="Loading the gallery" />
      )}
    </div>
  );
}

interface ListingProps {
  workspace: Workspace;
  gallery: Api["Gallery"];
  retry: () => Promise<void>;
}

function Listing({ workspace, gallery, retry }: ListingProps) {
  const [query, setQuery] = useState("");
  const [all, setAll] = useState(false);
  const [picked, setPicked] = useState<Api["ListedConnector"]>();
  const addable = gallery.connectors.filter(({ manifest }) => manifest);
  // The others appear in a search only, to say why they cannot be had.
  const found = query.trim() === "" ? addable : matching(gallery.connectors, query);
  const shown = all ? found : found.slice(0, FIRST_SHOWN);
  return (
    <div className="stack">
      {gallery.offline && (
        <Notice
          tone="warning"
          actions={
            <Button small onClick={retry}>
              Try again
            </Button>
          }
        >
          The gallery is offline. This is the list of {new Date(gallery.readAt).toLocaleString()}, and adding
          a connector needs the registry.
          <span className="gallery-cause">{gallery.offline}</span>
        </Notice>
      )}
      <input
        type="search"
        aria-label="Search the gallery"
        placeholder={`Search ${count(addable.length, "connector")}`}
        spellCheck={false}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !found[0]?.manifest) return;
          // The same press would otherwise reach the dialog's first button.
          event.preventDefault();
          setPicked(found[0]);
        }}
      />
      {found.length === 0 ? (
        <div className="card">
          <Empty icon={Search} title="No connector matches">
            You can draft one from a request to its API, under URL or cURL.
          </Empty>
        </div>
      ) : (
        <ul className="gallery" aria-label="Published connectors">
          {shown.map((connector) => (
            <li key={connector.name}>
              <Tile connector={connector} onPick={() => setPicked(connector)} />
            </li>
          ))}
        </ul>
      )}
      <div className="row">
        <p className="hint grow">
          From <code>{gallery.registry}</code>. Each connector comes under its publisher's licence.
        </p>
        {shown.length < found.length && (
          <Button onClick={() => setAll(true)}>Show all {found.length.toLocaleString("en")}</Button>
        )}
      </div>
      {picked && <AddDialog workspace={workspace} listed={picked} onClose={() => setPicked(undefined)} />}
    </div>
  );
}

function Tile({ connector, onPick }: { connector: Api["ListedConnector"]; onPick: () => void }) {
  const { name, title, version, license, support, manifest } = connector;
  return (
    <button type="button" title={name} disabled={!manifest} onClick={onPick}>
      <span className="tile" aria-hidden>
        {[...title][0]?.toUpperCase()}
      </span>
      <span className="grow">
        <strong className="clip">{title}</strong>
        <span className="row">
          <span className="hint clip grow">{manifest ? `${version} · ${license}` : "Not a manifest"}</span>
          {manifest && support === "certified" && <span className="chip success">Certified</span>}
          {manifest && support === "archived" && <span className="chip warning">Archived</span>}
        </span>
      </span>
    </button>
  );
}
