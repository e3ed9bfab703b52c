import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  startCompletion,
  type CompletionSource,
} from "@codemirror/autocomplete";
import { standardKeymap } from "@codemirror/commands";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import { EditorView, keymap, placeholder as showPlaceholder, tooltips } from "@codemirror/view";
import { useEffectEvent, useLayoutEffect, useRef } from "react";
import { templateColours } from "../editor/look";
import { templateNames } from "../editor/names";
import type { Scope } from "../editor/scope";
import { completeTemplate } from "../editor/templates";
import { useSession } from "../session/session";
import { difference } from "../yaml/reparse";

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  /** For a field that takes templates, finds what they see. */
  templateScope?: () => Scope | undefined;
  multiline?: boolean;
  suggest?: () => readonly string[];
  onChange: (text: string) => void;
  onBlur?: () => void;
}

const fromDocument = Annotation.define<boolean>();
const description = new Compartment();

/** A text field that colours and completes templates. It has no history: undo belongs to the document. */
export function TextInput({
  label,
  value,
  placeholder = "",
  templateScope,
  multiline = false,
  suggest,
  onChange,
  onBlur,
}: Props) {
  const session = useSession();
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const changed = useEffectEvent(onChange);
  const left = useEffectEvent(() => onBlur?.());
  const initial = useEffectEvent(() => value);
  const complete = useEffectEvent<CompletionSource>((context) => {
    const inTemplate = templateScope && completeTemplate(context, templateNames(session), templateScope);
    return (
      inTemplate ??
      (suggest
        ? {
            from: 0,
            to: context.state.doc.length,
            options: suggest()
              .filter((label) => label !== context.state.doc.toString())
              .map((label) => ({ label })),
          }
        : null)
    );
  });

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: host.current ?? undefined,
      doc: initial(),
      extensions: [
        description.of([]),
        EditorView.lineWrapping,
        templateColours,
        closeBrackets(),
        EditorState.languageData.of(() => [{ closeBrackets: { brackets: ["{", "[", "("] } }]),
        autocompletion({ icons: false, override: [(context) => complete(context)] }),
        tooltips({ position: "fixed" }),
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          { key: "Enter", run: () => !multiline },
          ...standardKeymap,
        ]),
        EditorView.clipboardInputFilter.of((text) => (multiline ? text : text.replace(/[\r\n]+$/, ""))),
        EditorView.domEventHandlers({
          blur: () => void left(),
          focus: (_, { state }) => void (state.doc.length === 0 && startCompletion(view)),
        }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((transaction) => transaction.annotation(fromDocument)))
            changed(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [multiline]);

  useLayoutEffect(() => {
    const attributes = EditorView.contentAttributes.of({
      "aria-label": label,
      "aria-multiline": String(multiline),
    });
    editor.current?.dispatch({
      effects: description.reconfigure([attributes, placeholder ? showPlaceholder(placeholder) : []]),
    });
  }, [label, placeholder, multiline]);

  useLayoutEffect(() => {
    const shown = editor.current?.state.doc.toString() ?? value;
    if (shown !== value)
      editor.current?.dispatch({ changes: difference(shown, value), annotations: fromDocument.of(true) });
  }, [value]);

  return <div ref={host} className="text-input" />;
}
