import { Copy, FileArchive, FileDown, Pencil, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { about, answer, server } from "../api/client";
import type { Workspace } from "../session/workspace";
import { download } from "../ui/browser";
import { Dialog, MenuItem, NameDialog, Popover } from "../ui/overlays";
import { toastError } from "../ui/toasts";
import { messageOf, unusedName } from "../values/words";
import { DuplicateWarning } from "./CopiedTokenWarning";

export const NAME_HINT = "The name of its folder: letters, digits, dots, dashes and underscores.";

export function ConnectorMenu({
  workspace,
  connector: { id, name },
  trigger,
  className,
  children,
}: {
  workspace: Workspace;
  connector: { id: string; name: string };
  trigger: ReactNode;
  className?: string;
  /** Items to put first. */
  children?: ReactNode;
}) {
  const [asking, setAsking] = useState<"rename" | "duplicate">();
  const dialog = { hint: NAME_HINT, onClose: () => setAsking(undefined) };
  const [refused, setRefused] = useState<{ reason: string; save: () => void }>();
  const exportManifest = async () => {
    const text = (await workspace.session(id)).document.file;
    const save = () => download(`${name}.yaml`, new Blob([text]));
    await answer(server.POST("/api/connectors/{name}/check-export", { ...about(id), body: { text } })).then(
      save,
      (error: unknown) => setRefused({ reason: messageOf(error), save }),
    );
  };
  const exportArchive = async () => download(`${name}.zip`, await workspace.archive(id));
  return (
    <>
      <Popover label={`Actions for ${name}`} className={className} trigger={trigger}>
        {children}
        <MenuItem icon={Pencil} onClick={() => setAsking("rename")}>
          Rename…
        </MenuItem>
        <MenuItem icon={Copy} onClick={() => setAsking("duplicate")}>
          Duplicate…
        </MenuItem>
        <MenuItem icon={FileDown} onClick={() => void exportManifest().catch(toastError)}>
          Export the manifest
        </MenuItem>
        <MenuItem icon={FileArchive} onClick={() => void exportArchive().catch(toastError)}>
          Export the folder, without secrets
        </MenuItem>
        <hr />
        <MenuItem icon={Trash2} danger onClick={() => void workspace.delete(id).catch(toastError)}>
          Move to the trash
        </MenuItem>
      </Popover>
      {refused && (
        <Dialog
          title="This manifest may give away a secret"
          submit="Export anyway"
          danger
          onSubmit={refused.save}
          onClose={() => setRefused(undefined)}
        >
          <p>{refused.reason}</p>
        </Dialog>
      )}
      {asking === "rename" && (
        <NameDialog
          {...dialog}
          title={`Rename ${name}`}
          submit="Rename"
          initial={name}
          onSubmit={(to) => to !== name && workspace.rename(id, to)}
        />
      )}
      {asking === "duplicate" && (
        <NameDialog
          {...dialog}
          title={`Duplicate ${name}`}
          submit="Duplicate"
          initial={unusedName(`${name}-copy`, workspace.names, "-")}
          onSubmit={(to) => workspace.duplicate(id, to)}
        >
          <DuplicateWarning workspace={workspace} id={id} />
        </NameDialog>
      )}
    </>
  );
}
