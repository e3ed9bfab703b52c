import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { Redo2, Undo2 } from "lucide-react";
import { useEffect, useMemo, useRef, useState, type KeyboardEvent } from "react";
import { about, answer, server, type Api } from "../api/client";
import type { TextDocument } from "../editor/document";
import { indentedWrapping, marking, yamlColours } from "../editor/look";
import type { Workspace } from "../session/workspace";
import { Button, IconButton, Notice } from "../ui/controls";
import { attempt } from "../ui/toasts";
import { useStore } from "../values/store";
import { decode, encode } from "../yaml/encoding";
import { ConnectionForm } from "./ConnectionForm";
import { DatabaseCheck, type Checked } from "./DatabaseCheck";
import { Lines } from "./dialogs";
import type { Draft } from "./draft";
import { FormContext } from "./fields";
import type { Connection } from "./health";
import type { ServerState } from "./parts";
import { usePolled } from "./usePolled";
import { readValues } from "./values";

const PAUSE_MS = 250;
const EDITING = [
  lineNumbers(),
  lintGutter(),
  highlightSpecialChars(),
  indentedWrapping,
  yaml(),
  yamlColours,
  marking(/\$\{[^}]*\}|__hidden_\w+__/g, "token-template"),
  keymap.of([...defaultKeymap, indentWithTab]),
  EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
  EditorView.contentAttributes.of({ "aria-label": "Connection YAML" }),
];

interface Props {
  workspace: Workspace;
  connection: Connection;
  needsReview: boolean;
  onReviewed: () => void;
  draft: Draft;
  state: ServerState;
  reload: () => void;
}

/** The form and the YAML, which are two views of one text. */
export function Settings({
  workspace,
  connection,
  needsReview,
  onReviewed,
  draft: { document, autosave },
  state,
  reload,
}: Props) {
  const { name, version } = connection;
  const { count } = useStore(document.changes);
  const { unsaved, conflict } = useStore(autosave.status);
  const { connectors } = useStore(workspace.view);
  const { file } = document;
  const values = useMemo(() => readValues(decode(file).text), [file]);
  const { value: check } = usePolled(async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const found = await answer(
      server.POST("/api/connections/{name}/check", { ...about(name), body: { text: file }, signal }),
    );
    return { ...found, file };
  }, `${count} ${state.lost}`);
  const [checked, setChecked] = useState<{ source: string; found: Checked }>();
  const source = JSON.stringify(values?.source);
  const found = checked?.source === source ? checked?.found : undefined;
  const checkDatabase = async () => {
    const request = { ...about(name), body: { reviewed: version } };
    onReviewed();
    setChecked({
      source,
      found: await answer(server.POST("/api/connections/{name}/database-check", request)),
    });
  };
  const edit = (change: (text: string) => string) =>
    void attempt(() => {
      const { text, encoding } = decode(document.file);
      document.replace(encode(change(text), encoding));
    });
  const save = () => autosave.save().then(reload);
  const onKeyDown = (event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey)) return;
    if (key === "s") void save();
    else if (key !== "z" || event.target instanceof HTMLInputElement) return;
    else if (event.shiftKey) document.redo();
    else document.undo();
    event.preventDefault();
  };
  return (
    <div className="connection-settings" onKeyDown={onKeyDown}>
      <div className="connection-form stack">
        {values ? (
          <FormContext value={{ values, edit }}>
            <ConnectionForm
              connectors={connectors.map((connector) => connector.name)}
              nextRuns={check?.nextRuns ?? []}
              state={state}
              tables={found?.streams}
              check={
                <>
                  {needsReview && (
                    <>
                      <p className="hint">The file does the following, so check it only if you trust it.</p>
                      <Lines lines={connection.toReview} />
                    </>
                  )}
                  <DatabaseCheck
                    checked={found}
                    check={checkDatabase}
                    obstacle={unsaved ? "Save the file first." : undefined}
                  />
                </>
              }
            />
          </FormContext>
        ) : (
          <Notice tone="warning">The form is back as soon as the YAML can be read.</Notice>
        )}
      </div>
      <div className="connection-text">
        <div className="row padded">
          <code className="clip grow">{name}.connection.yaml</code>
          <span className="muted" aria-label="Save status">
            {unsaved ? "Not saved" : "Saved"}
          </span>
          <IconButton
            icon={Undo2}
            label="Undo"
            disabled={!document.canUndo}
            onClick={() => document.undo()}
          />
          <IconButton
            icon={Redo2}
            label="Redo"
            disabled={!document.canRedo}
            onClick={() => document.redo()}
          />
          <Button disabled={!unsaved} onClick={() => document.replace(autosave.savedText)}>
            Discard
          </Button>
          <Button look="primary" disabled={!unsaved || conflict !== undefined} onClick={save}>
            Save
          </Button>
        </div>
        <Editor document={document} check={check} />
        <div className="stack padded" aria-label="Problems">
          {check?.problems.map(({ line, message, blocking }, index) => (
            <Notice key={index} tone={blocking ? "error" : "warning"}>
              {line > 0 && <strong>Line {line}: </strong>}
              {message}
            </Notice>
          ))}
          {file.includes("__hidden_") && (
            <p className="hint">
              The file holds a secret, which is hidden here. Write {"${NAME}"} in its place to keep it out of
              git.
            </p>
          )}
        </div>
      </div>
    </div>
  );
}

function Editor({
  document,
  check,
}: {
  document: TextDocument;
  check?: Api["ConnectionCheck"] & { file: string };
}) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  useEffect(() => {
    if (!host.current) return;
    const { view, detach } = document.attach(host.current, EDITING);
    editor.current = view;
    return detach;
  }, [document]);
  useEffect(() => {
    if (!check) return;
    const diagnostics = check.problems
      .filter(({ line }) => line > 0)
      .map(({ line, message, blocking }) => ({
        ...document.find({ file: check.file, line }),
        severity: blocking ? ("error" as const) : ("warning" as const),
        message,
      }));
    editor.current?.dispatch(setDiagnostics(editor.current.state, diagnostics));
  }, [document, check]);
  return <div ref={host} className="code-editor" />;
}
