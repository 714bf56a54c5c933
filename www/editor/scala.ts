// Scala's highlighting. The colours are in the style sheet.

import { HighlightStyle, StreamLanguage, indentService, syntaxHighlighting } from "@codemirror/language";
import { scala as mode } from "@codemirror/legacy-modes/mode/clike";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const style = HighlightStyle.define([
  { tag: tags.keyword, class: "syntax-keyword" },
  { tag: tags.string, class: "syntax-string" },
  { tag: [tags.number, tags.atom], class: "syntax-number" },
  { tag: tags.typeName, class: "syntax-type" },
  { tag: [tags.comment, tags.meta], class: "syntax-comment" },
]);

/** A new line keeps the indent of the one above, and goes deeper after an opening bracket, `=` or `=>`. */
const indentation = indentService.of((context, position) => {
  const above = context.lineAt(position, -1);
  const opens = /([({[=]|=>)\s*$/.test(above.text);
  const closes = /^\s*[)}\]]/.test(context.textAfterPos(position));
  return context.lineIndent(above.from, -1) + (Number(opens) - Number(closes)) * context.unit;
});

export const scala: Extension = [
  indentation,
  StreamLanguage.define({
    ...mode,
    languageData: { commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "[", "{", '"'] } },
  }),
  syntaxHighlighting(style),
];
