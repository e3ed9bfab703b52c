import { FileWarning, Plus, Redo2, Table2, Undo2, X } from "lucide-react";
import { Suspense, useMemo, useState } from "react";
import { YamlEditor } from "../editor/YamlEditor";
import { DynamicForm } from "../forms/DynamicForm";
import { FormContext, type Form } from "../forms/form";
import { InputsForm } from "../forms/InputsForm";
import { SettingsForm } from "../forms/SettingsForm";
import { StreamForm } from "../forms/stream/StreamForm";
import { ValuesForm } from "../forms/ValuesForm";
import { DYNAMIC } from "../manifest/streams";
import { DeletePython } from "../python/actions";
import { PythonEditor } from "../python/lazy";
import { usePython } from "../session/basis";
import { nodeOf, type Mark } from "../session/marks";
import { useSession } from "../session/session";
import { MODIFIER } from "../ui/browser";
import { Button, Empty, IconButton, Notice, Tabs } from "../ui/controls";
import { useField, useStore } from "../values/store";
import type { Node } from "../yaml/tree";
import { Problems } from "./Problems";
import { AddStream, StreamMenu } from "./streamActions";

const MODES = [
  { key: "form", label: "Form" },
  { key: "yaml", label: "YAML" },
  { key: "python", label: "Python" },
] as const;

const FILES = { form: undefined, yaml: "manifest.yaml", python: "components.py" };

const TITLES = {
  stream: "Streams",
  values: "Test values",
  inputs: "Inputs",
  dynamic: "Dynamic streams",
  settings: "Settings",
};

export function EditorPane({ marks }: { marks: readonly Mark[] }) {
  const session = useSession();
  const { document } = session;
  const [page, mode, notes] = [
    useField(session.view, "page"),
    useField(session.view, "mode"),
    useField(session.view, "notes"),
  ];
  const hasPython = usePython(session.components) !== undefined;
  const history = {
    canUndo: useField(document.reading, "canUndo"),
    canRedo: useField(document.reading, "canRedo"),
  };
  const { canUndo, canRedo } = mode === "python" ? session.components.document : history;
  const choose = (chosen: typeof mode) => {
    if (chosen === "form") session.view.update({ mode: chosen, touched: [] });
    else if (chosen === "python") session.showPython();
    else if (mode !== "yaml") session.showYaml();
  };
  useField(document.reading, "manifest");
  const selection = useField(session.view, "selection");
  const stream = page === "stream" && mode === "form" ? session.stream : undefined;
  return (
    <section className="editor" aria-label="Editor">
      <header className="pane-head">
        <h1 className="clip">{FILES[mode] ?? stream?.name ?? TITLES[page]}</h1>
        {stream && <StreamMenu key={selection} stream={stream} />}
        {mode === "python" && <DeletePython />}
        <span className="grow" />
        <IconButton
          icon={Undo2}
          label={`Undo (${MODIFIER}+Z)`}
          disabled={!canUndo}
          data-repeats
          onClick={() => session.undo()}
        />
        <IconButton
          icon={Redo2}
          label={`Redo (${MODIFIER}+Shift+Z)`}
          disabled={!canRedo}
          data-repeats
          onClick={() => session.redo()}
        />
        <Tabs
          label="View"
          look="segments"
          tabs={MODES.filter(({ key }) => key !== "python" || hasPython)}
          chosen={mode}
          onChoose={choose}
        />
      </header>
      {notes.length > 0 && (
        <div className="banner">
          <Notice
            tone="info"
            actions={
              <IconButton
                icon={X}
                label="Dismiss the notes"
                onClick={() => session.view.update({ notes: [] })}
              />
            }
          >
            {notes.map((note) => (
              <p key={note}>{note}</p>
            ))}
          </Notice>
        </div>
      )}
      {mode === "form" && <Forms key={`${page} ${selection}`} marks={marks} />}
      {mode === "yaml" && <YamlEditor marks={marks} />}
      {mode === "python" && (
        <Suspense fallback={<Empty title="Opening components.py" />}>
          <PythonEditor marks={marks} />
        </Suspense>
      )}
      <Problems marks={marks} />
    </section>
  );
}

function Forms({ marks }: { marks: readonly Mark[] }) {
  const session = useSession();
  const { manifest, problem, behind } = useStore(session.document.reading);
  const page = useField(session.view, "page");
  const ended = useField(session.runner.status, "ended");
  const [adding, setAdding] = useState(false);
  const form = useMemo((): Form | undefined => {
    if (!manifest) return undefined;
    const byNode = new Map<Node, Mark[]>();
    const unwritten = marks.filter((mark) => mark.unwritten);
    for (const mark of marks) {
      const node = mark.unwritten ? undefined : nodeOf(manifest, mark.spot);
      if (node) byNode.set(node, [...(byNode.get(node) ?? []), mark]);
    }
    const values = ended?.templates ?? [];
    const lastValues = values.flatMap(({ spot, json }): [Node, string][] => {
      const node = nodeOf(manifest, spot);
      return node ? [[node, json]] : [];
    });
    return { session, manifest, marks: byNode, unwritten, lastValues: new Map(lastValues) };
  }, [session, manifest, marks, ended]);

  if (problem && !behind) {
    const spot = marks.find(
      ({ severity, spot }) => severity === "error" && spot?.text === session.document.text,
    );
    const offset = spot?.spot?.offset ?? problem.offset;
    const show = (
      <Button onClick={() => session.view.update({ mode: "yaml", reveal: { offset } })}>
        Show line {session.document.lineAt(offset)}
      </Button>
    );
    return (
      <Empty icon={FileWarning} title="The forms need valid YAML" actions={show}>
        {spot?.message ?? problem.message}
      </Empty>
    );
  }
  if (!form || behind) return <Empty title="Reading the manifest" />;
  const add = (
    <Button icon={Plus} look="primary" onClick={() => setAdding(true)}>
      Add a stream
    </Button>
  );
  return (
    <FormContext value={form}>
      <div className="form scroll">
        {page === "values" && <ValuesForm />}
        {page === "inputs" && <InputsForm />}
        {page === "dynamic" && <DynamicForm />}
        {page === "settings" && <SettingsForm />}
        {page === "stream" && session.stream && <StreamForm path={session.stream.path} />}
        {page === "stream" && !session.stream && form.manifest.has(DYNAMIC) && <DynamicForm />}
        {page === "stream" && !session.stream && !form.manifest.has(DYNAMIC) && (
          <Empty icon={Table2} title="No streams yet" actions={add}>
            A stream is one kind of record, such as orders, read from one endpoint.
          </Empty>
        )}
      </div>
      {adding && <AddStream onClose={() => setAdding(false)} />}
    </FormContext>
  );
}
