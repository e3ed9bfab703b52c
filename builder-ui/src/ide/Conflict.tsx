import { structuredPatch } from "diff";
import { useMemo, useState, useSyncExternalStore } from "react";
import type { Autosave } from "../session/autosave";
import { Button, Notice } from "../ui/controls";
import { Dialog } from "../ui/overlays";

interface Props {
  name: "the manifest" | "components.py" | "the connection";
  file: {
    autosave: Pick<Autosave, "merged" | "resolve"> & {
      status: Pick<Autosave["status"], "get" | "subscribe">;
    };
    document: { file: string };
  };
}

/** Says why edits are not being saved, and lets the user settle a conflict. */
export function Conflict({ name, file }: Props) {
  const { status } = file.autosave;
  const { conflict, error, unsaved } = useSyncExternalStore(status.subscribe, status.get);
  const [comparing, setComparing] = useState(false);
  if (!conflict && comparing) setComparing(false);
  const isManifest = name === "the manifest";
  // The manifest's banner tells of a server that has gone.
  if (!conflict && (error === undefined || (!isManifest && !unsaved))) return null;
  const compare = (
    <Button small onClick={() => setComparing(true)}>
      Compare and resolve
    </Button>
  );
  return (
    <div className="banner">
      {conflict ? (
        <Notice tone="warning" actions={compare}>
          <strong>{name.replace(/^the/, "This")} changed on disk while you were editing it.</strong> Nothing
          has been overwritten, and your edits wait in this tab.
        </Notice>
      ) : (
        <Notice tone="error">
          {error}{" "}
          {unsaved &&
            (name === "the connection"
              ? "(not saved; your edits wait in this tab)"
              : "Your edits wait in this tab, which keeps trying to save them.")}
        </Notice>
      )}
      {conflict && comparing && (
        <Comparison name={name} file={file} theirs={conflict.text} onClose={() => setComparing(false)} />
      )}
    </div>
  );
}

function Comparison({ name, file, theirs, onClose }: Props & { theirs: string; onClose: () => void }) {
  const { autosave, document } = file;
  const { hunks, merged } = useMemo(
    () => ({
      hunks: structuredPatch("", "", theirs, document.file, "", "", { context: 2, maxEditLength: 2000 })
        ?.hunks,
      merged: autosave.merged(),
    }),
    [autosave, document, theirs],
  );
  const actions = (
    <>
      <Button onClick={() => autosave.resolve(theirs)}>Use the version on disk</Button>
      <Button onClick={() => autosave.resolve(document.file)}>Keep my version</Button>
      {merged !== undefined && (
        <Button look="primary" onClick={() => autosave.resolve(merged)}>
          Keep both changes
        </Button>
      )}
    </>
  );
  return (
    <Dialog title={`Two versions of ${name}`} wide actions={actions} onClose={onClose}>
      <div className="row">
        <span className="chip removed">− On disk</span>
        <span className="chip added">+ In this tab</span>
        <span className="muted">
          {merged === undefined
            ? "The changes overlap, so choose one version."
            : "The changes are on different lines, so both can be kept."}
        </span>
      </div>
      <div className="diff" tabIndex={0}>
        {hunks?.map((hunk) => (
          <div key={hunk.oldStart}>
            <div className="diff-place">Line {hunk.newStart}</div>
            {hunk.lines.map((line, index) => (
              <div
                key={index}
                className={line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : ""}
              >
                {line}
              </div>
            ))}
          </div>
        )) ?? <div className="diff-place">They differ in too many lines to list.</div>}
      </div>
    </Dialog>
  );
}
