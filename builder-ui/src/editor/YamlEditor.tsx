import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, foldGutter, foldKeymap } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { useEffect, useRef } from "react";
import { fixesOf } from "../session/fixes";
import { offsetOf, type Mark } from "../session/marks";
import { useSession, type Session } from "../session/session";
import { useField } from "../values/store";
import { completeYaml } from "./completion";
import { scopeOnLine } from "./context";
import { goToDefinition, hoverHelp, reveal } from "./help";
import { indentedWrapping, templateColours, yamlColours } from "./look";
import { templateNames } from "./names";
import { completeTemplate } from "./templates";

/** Selects the stream that the cursor is in, and says which streams an edit there would touch. */
function followCursor(session: Session, offset: number): void {
  const manifest = session.document.manifest;
  if (!manifest) return;
  const touched = manifest.usersAround(offset);
  session.view.update({ touched });
  const stream = touched.length === 1 ? manifest.streams.findIndex(({ name }) => name === touched[0]) : -1;
  if (stream >= 0 && stream !== session.view.get().stream) {
    session.view.select(stream);
    session.view.update({ page: "stream" });
  }
}

function extensions(session: Session): Extension {
  const names = templateNames(session);
  return [
    lineNumbers(),
    lintGutter(),
    foldGutter({ openText: "▾", closedText: "▸" }),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches({ minSelectionLength: 3 }),
    drawSelection(),
    EditorState.allowMultipleSelections.of(true),
    bracketMatching(),
    closeBrackets(),
    search({ top: true }),
    yaml(),
    indentedWrapping,
    yamlColours,
    templateColours,
    goToDefinition(session),
    hoverHelp(session),
    autocompletion({
      icons: false,
      override: [
        (context) =>
          completeTemplate(context, names, () =>
            scopeOnLine(session.catalog, context.state.doc, context.state.doc.lineAt(context.pos).number),
          ) ?? completeYaml(context, session.catalog, session.document.reading.get().manifest),
      ],
    }),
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
    // The browser's own menu asks for these.
    EditorView.domEventHandlers({
      beforeinput: ({ inputType }) => {
        if (inputType === "historyUndo") session.undo();
        if (inputType === "historyRedo") session.redo();
        return inputType.startsWith("history");
      },
    }),
    EditorView.contentAttributes.of({ "aria-label": "Manifest YAML" }),
    EditorView.updateListener.of(({ selectionSet, docChanged, state }) => {
      if (selectionSet && !docChanged) followCursor(session, state.selection.main.head);
    }),
  ];
}

function diagnosticOf(session: Session, mark: Mark, from: number, to: number): Diagnostic {
  return {
    from,
    to,
    severity: mark.severity === "note" ? "info" : mark.severity,
    message: [mark.message, mark.advice].filter(Boolean).join("\n"),
    source: mark.rule,
    actions: fixesOf(mark).map((fix) => ({ name: fix.title, apply: () => session.applyFix(mark, fix) })),
  };
}

export function YamlEditor({ marks }: { marks: readonly Mark[] }) {
  const session = useSession();
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const wanted = useField(session.view, "reveal");

  useEffect(() => {
    if (!host.current) return;
    const { view, detach } = session.document.attach(host.current, extensions(session));
    editor.current = view;
    return detach;
  }, [session]);

  useEffect(() => {
    if (!wanted || !editor.current) return;
    reveal(editor.current, wanted.offset);
    session.view.update({ reveal: undefined });
  }, [session, wanted]);

  useEffect(() => {
    const view = editor.current;
    if (!view) return;
    const { text, manifest } = session.document;
    const diagnostics = marks.flatMap((mark): Diagnostic[] => {
      const offset = mark.spot && offsetOf(text, manifest, mark.spot);
      return offset === undefined
        ? []
        : [diagnosticOf(session, mark, offset, view.state.doc.lineAt(offset).to)];
    });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [session, marks]);

  return <div ref={host} className="code-editor" />;
}
