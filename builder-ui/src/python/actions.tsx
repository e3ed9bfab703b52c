import { FileCode2, Trash2 } from "lucide-react";
import { useState } from "react";
import { useSession } from "../session/session";
import { Button, IconButton } from "../ui/controls";
import { Dialog, MenuItem } from "../ui/overlays";
import { toastError } from "../ui/toasts";
import { useField } from "../values/store";
import type { NamedLine } from "../editor/document";

export function AddPython() {
  const session = useSession();
  if (useField(session.components.status, "exists")) return null;
  return (
    <MenuItem icon={FileCode2} onClick={() => void session.addPython().catch(toastError)}>
      Add Python components
    </MenuItem>
  );
}

export function DeletePython() {
  const session = useSession();
  const [asking, setAsking] = useState(false);
  const remove = async () => {
    await session.components.delete();
    session.view.update({ mode: "form" });
  };
  return (
    <>
      <IconButton icon={Trash2} label="Delete components.py" onClick={() => setAsking(true)} />
      {asking && (
        <Dialog
          title="Delete components.py?"
          submit="Delete"
          danger
          onSubmit={remove}
          onClose={() => setAsking(false)}
        >
          <p>The file is deleted for good, and the streams that name its classes stop working.</p>
        </Dialog>
      )}
    </>
  );
}

export function ShowNamedLine({ line }: { line: NamedLine }) {
  const session = useSession();
  const { document } = session.components;
  useField(document.changes, "count");
  return (
    <Button small onClick={() => session.showPython(line)}>
      Show line {document.find(line).number} of components.py
    </Button>
  );
}
