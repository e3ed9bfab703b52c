import { Copy, Ellipsis, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { definitionOf } from "../manifest/identity";
import type { Manifest, Stream } from "../manifest/manifest";
import type { Operation } from "../manifest/operations";
import { describeReferrers, referencesInto } from "../manifest/references";
import {
  addStream,
  blankStream,
  duplicateStream,
  removeStream,
  renameStream,
  streamNames,
} from "../manifest/streams";
import { useSession, type Session } from "../session/session";
import { Checkbox, Labelled } from "../ui/controls";
import { MenuItem, NameDialog, Popover } from "../ui/overlays";
import { attempt, toast } from "../ui/toasts";
import { unusedName } from "../values/words";

const HINT = "It becomes the name of a table.";

/** Makes an edit that brings a stream of a new name, and selects that. */
function introduce(session: Session, name: string, operations: (manifest: Manifest) => Operation[]): void {
  const manifest = session.document.readable();
  if (streamNames(manifest).includes(name)) throw new Error(`There is already a stream named ${name}.`);
  session.document.edit(operations(manifest));
  session.open("stream", streamNames(session.document.readable()).indexOf(name));
}

function remove(session: Session, stream: Stream): void {
  const before = session.document.readable();
  const reference = definitionOf(before, stream);
  if (!session.edit(removeStream(before, stream))) return;
  const after = session.document.readable();
  const kept = reference === undefined ? undefined : after.lookUp(reference)?.slot.value;
  const referrers = kept ? referencesInto(after, kept) : [];
  const note =
    referrers.length > 0 ? ` Its definition stays for ${describeReferrers(after, referrers)}.` : "";
  toast(`Removed ${stream.name}.${note}`, session.undoAction());
}

export function AddStream({ onClose }: { onClose: () => void }) {
  const session = useSession();
  const [path, setPath] = useState("");
  const [job, setJob] = useState(false);
  const add = (name: string) =>
    introduce(session, name, (manifest) =>
      addStream(manifest, name, blankStream(manifest, name, path.trim() || `/${name}`, job)),
    );
  return (
    <NameDialog title="Add a stream" submit="Add" initial="" hint={HINT} onSubmit={add} onClose={onClose}>
      <Labelled
        label="Path or URL"
        hint="It takes its base URL, authentication and headers from the first stream."
      >
        {(id) => (
          <input
            id={id}
            className="code"
            placeholder="/orders"
            value={path}
            onChange={({ target }) => setPath(target.value)}
          />
        )}
      </Labelled>
      <Checkbox
        label="The API prepares the records in a job, which is polled"
        checked={job}
        onChange={setJob}
      />
    </NameDialog>
  );
}

export function StreamMenu({ stream }: { stream: Stream }) {
  const session = useSession();
  const [asking, setAsking] = useState<"rename" | "duplicate">();
  const dialog = { hint: HINT, onClose: () => setAsking(undefined) };
  return (
    <>
      <Popover label={`Actions for the stream ${stream.name}`} trigger={<Ellipsis />}>
        <MenuItem icon={Pencil} onClick={() => setAsking("rename")}>
          Rename…
        </MenuItem>
        <MenuItem icon={Copy} onClick={() => setAsking("duplicate")}>
          Duplicate…
        </MenuItem>
        <hr />
        <MenuItem icon={Trash2} danger onClick={() => attempt(() => remove(session, stream))}>
          Remove
        </MenuItem>
      </Popover>
      {asking === "rename" && (
        <NameDialog
          {...dialog}
          title={`Rename ${stream.name}`}
          submit="Rename"
          initial={stream.name}
          onSubmit={(name) =>
            name !== stream.name &&
            introduce(session, name, (manifest) => renameStream(manifest, stream, name))
          }
        />
      )}
      {asking === "duplicate" && (
        <NameDialog
          {...dialog}
          title={`Duplicate ${stream.name}`}
          submit="Duplicate"
          initial={unusedName(
            `${stream.name}_copy`,
            session.document.manifest ? streamNames(session.document.manifest) : [],
          )}
          onSubmit={(name) => introduce(session, name, (manifest) => duplicateStream(manifest, stream, name))}
        />
      )}
    </>
  );
}
