import { Upload } from "lucide-react";
import type { ReactNode } from "react";
import { NAME_HINT } from "../home/ConnectorMenu";
import { Button, Labelled, Spinner, useTask } from "../ui/controls";

export function StartForm({
  submit,
  onSubmit,
  aside,
  children,
}: {
  submit: string;
  onSubmit: () => unknown;
  aside?: ReactNode;
  children: ReactNode;
}) {
  const { busy, run, failure } = useTask();
  return (
    <form
      className="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        run(onSubmit);
      }}
      onKeyDown={(event) =>
        event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.currentTarget.requestSubmit()
      }
    >
      {children}
      {failure}
      <div className="row">
        <span className="grow">{aside}</span>
        <Button type="submit" look="primary" busy={busy}>
          {submit}
        </Button>
      </div>
    </form>
  );
}

export function NameField({ name, onChange }: { name: string; onChange: (name: string) => void }) {
  return (
    <Labelled label="Connector name" hint={NAME_HINT}>
      {(id) => (
        <input
          id={id}
          required
          autoComplete="off"
          spellCheck={false}
          value={name}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Labelled>
  );
}

export function FilePicker({
  label,
  accept,
  onFile,
}: {
  label: string;
  accept?: string;
  onFile: (file: File) => Promise<void>;
}) {
  const { busy, run, failure } = useTask();
  const take = (file: File | undefined) => file && run(() => onFile(file));
  return (
    <>
      <label
        className="drop-zone"
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          take(event.dataTransfer.files[0]);
        }}
      >
        <input type="file" accept={accept} onChange={({ target }) => take(target.files?.[0])} />
        {busy ? <Spinner /> : <Upload />} {label}
      </label>
      {failure}
    </>
  );
}
