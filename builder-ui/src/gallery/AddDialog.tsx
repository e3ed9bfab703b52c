import { useCallback, useState } from "react";
import { answer, server, type Api } from "../api/client";
import type { Workspace } from "../session/workspace";
import { NameField } from "../start/parts";
import { Button, Empty, Notice } from "../ui/controls";
import { Dialog } from "../ui/overlays";
import { messageOf, unusedName } from "../values/words";
import { useLoaded } from "./useLoaded";

const ROUTE = "/api/gallery/{source}/{version}";

interface Props {
  workspace: Workspace;
  listed: Api["ListedConnector"];
  onClose: () => void;
}

/** It has no Add button until the licence is on show. */
export function AddDialog({ workspace, listed: { name: source, title, version }, onClose }: Props) {
  const [name, setName] = useState(() => unusedName(source, workspace.names, "-"));
  const load = useCallback(
    () => answer(server.GET(ROUTE, { params: { path: { source, version } } })),
    [source, version],
  );
  const { value: offer, error, retry } = useLoaded(load);
  const add = () =>
    offer &&
    workspace.enter(answer(server.POST(ROUTE, { params: { path: { source, version } }, body: { name } })));
  return (
    <Dialog title={`Add ${title}`} submit={offer && "Add connector"} onSubmit={add} onClose={onClose}>
      {offer ? (
        <>
          <Terms offer={offer} />
          <NameField name={name} onChange={setName} />
        </>
      ) : error ? (
        <Notice
          tone="error"
          actions={
            <Button small onClick={retry}>
              Try again
            </Button>
          }
        >
          {messageOf(error)}
        </Notice>
      ) : (
        <Empty title="Fetching the connector" />
      )}
    </Dialog>
  );
}

function Terms({ offer: { connector, license, python, warnings } }: { offer: Api["GalleryOffer"] }) {
  return (
    <>
      <dl className="gallery-terms">
        <dt>Connector</dt>
        <dd>
          {connector.name} {connector.version}
          {connector.documentation && (
            <>
              {" · "}
              <Link href={connector.documentation} label="Documentation" />
            </>
          )}
        </dd>
        <dt>Licence</dt>
        <dd>
          {license.url ? <Link href={license.url} label={license.name} /> : license.name}
          <p className="muted">{license.terms}</p>
        </dd>
      </dl>
      {python && (
        <Notice tone="info">
          It holds Python code, in <code>components.py</code>. Adding runs none of it, and it stays off until
          you trust it.
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}

function Link({ href, label }: { href: string; label: string }) {
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}
