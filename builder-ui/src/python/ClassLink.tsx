import { usePython } from "../session/basis";
import { useSession } from "../session/session";
import { toastError } from "../ui/toasts";
import { definitionOf, nameInComponents } from "./classes";

/** Leads from a custom component's form to its class, or to a file for it. */
export function ClassLink({ className }: { className: string }) {
  const session = useSession();
  const file = usePython(session.components);
  const name = nameInComponents(className);
  const line = file === undefined || name === undefined ? undefined : definitionOf(name, file);
  if (file !== undefined && line !== undefined) {
    return (
      <button type="button" className="link" onClick={() => session.showPython({ file, line })}>
        Show the class in components.py
      </button>
    );
  }
  return (
    file === undefined &&
    (className === "" || name !== undefined) && (
      <button type="button" className="link" onClick={() => void session.addPython().catch(toastError)}>
        Write it in Python
      </button>
    )
  );
}
