import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, foldGutter, foldKeymap, indentOnInput } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
} from "@codemirror/view";
import { useEffect, useRef } from "react";
import { reveal } from "../editor/help";
import type { Mark } from "../session/marks";
import { useSession } from "../session/session";
import { useField } from "../values/store";
import { decode } from "../yaml/encoding";
import { pythonView } from "./view";

const EDITING = [
  pythonView,
  lintGutter(),
  foldGutter({ openText: "▾", closedText: "▸" }),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSelectionMatches({ minSelectionLength: 3 }),
  drawSelection(),
  EditorState.allowMultipleSelections.of(true),
  bracketMatching(),
  closeBrackets(),
  indentOnInput(),
  search({ top: true }),
  autocompletion({ icons: false }),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...foldKeymap,
    ...lintKeymap,
    indentWithTab,
  ]),
  EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
  EditorView.contentAttributes.of({ "aria-label": "Python components" }),
];

export function PythonEditor({ marks }: { marks: readonly Mark[] }) {
  const session = useSession();
  const { document } = session.components;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const wanted = useField(session.view, "reveal");

  useEffect(() => {
    if (!host.current) return;
    const { view, detach } = document.attach(host.current, EDITING);
    editor.current = view;
    return detach;
  }, [document]);

  useEffect(() => {
    if (!wanted || !editor.current) return;
    reveal(editor.current, wanted.offset);
    session.view.update({ reveal: undefined });
  }, [session, wanted]);

  useEffect(() => {
    const diagnostics = marks.flatMap(({ python, message }): Diagnostic[] =>
      python ? [{ ...document.find(python), severity: "error", message }] : [],
    );
    editor.current?.dispatch(setDiagnostics(editor.current.state, diagnostics));
  }, [document, marks]);

  return <div ref={host} className="code-editor" />;
}

export function PythonListing({ file }: { file: string }) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!host.current) return;
    const view = new EditorView({
      parent: host.current,
      doc: decode(file).text,
      extensions: [
        pythonView,
        search({ top: true }),
        keymap.of(searchKeymap),
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ "aria-label": "The code that will run" }),
      ],
    });
    return () => view.destroy();
  }, [file]);
  return <div ref={host} className="code-editor listing" />;
}
