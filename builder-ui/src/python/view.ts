import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { indentedWrapping } from "../editor/look";

const colours = HighlightStyle.define([
  {
    tag: [tags.definition(tags.className), tags.function(tags.definition(tags.variableName))],
    class: "token-key",
  },
  { tag: [tags.string, tags.special(tags.string)], class: "token-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "token-number" },
  { tag: tags.comment, class: "token-comment" },
  { tag: [tags.keyword, tags.meta], class: "token-literal" },
]);

/** Lines wrap and control characters show, so that no code can lie out of sight. */
export const pythonView = [
  lineNumbers(),
  highlightSpecialChars(),
  indentedWrapping,
  python(),
  indentUnit.of("    "),
  syntaxHighlighting(colours),
];
