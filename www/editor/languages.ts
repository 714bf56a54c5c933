// Highlighting and indentation for Scala and Python. The colours are in the style sheet.

import { HighlightStyle, StreamLanguage, indentService, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { scala as scalaMode } from "@codemirror/legacy-modes/mode/clike";
import { python as pythonMode } from "@codemirror/legacy-modes/mode/python";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const style = HighlightStyle.define([
  { tag: tags.keyword, class: "syntax-keyword" },
  { tag: tags.string, class: "syntax-string" },
  { tag: [tags.number, tags.atom], class: "syntax-number" },
  { tag: tags.typeName, class: "syntax-type" },
  { tag: [tags.comment, tags.meta], class: "syntax-comment" },
]);

/** A new line keeps the indent of the one above, and goes deeper if that ends in an `opener`. */
function indentation(opener: RegExp): Extension {
  return indentService.of((context, position) => {
    const above = context.lineAt(position, -1);
    const opens = opener.test(above.text.trimEnd());
    const closes = /^\s*[)}\]]/.test(context.textAfterPos(position));
    return context.lineIndent(above.from, -1) + (Number(opens) - Number(closes)) * context.unit;
  });
}

const scala: Extension = [
  indentation(/([({[=]|=>)$/),
  StreamLanguage.define({
    ...scalaMode,
    languageData: { commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "[", "{", '"'] } },
  }),
];

const python: Extension = [
  indentation(/^(?!\s*#).*[({[:]$/),
  indentUnit.of("    "),
  StreamLanguage.define({
    ...pythonMode,
    languageData: {
      commentTokens: { line: "#" },
      closeBrackets: { brackets: ["(", "[", "{", "'", '"', "'''", '"""'], stringPrefixes: ["f", "r", "b"] },
    },
  }),
];

export function languageOf(sourceName: string): Extension {
  return [/\.py$/i.test(sourceName) ? python : scala, syntaxHighlighting(style)];
}
