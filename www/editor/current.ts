// The line that a replay is at, and the other lines of its statement.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** `at` is the start of the line; `from` and `to` bound the statement. */
export const setCurrent = StateEffect.define<{ at: number; from: number; to: number } | undefined>();

export const current = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lines, { effects, docChanged, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(setCurrent));
    if (!effect) return docChanged ? Decoration.none : lines;
    if (!effect.value) return Decoration.none;
    const { at, from, to } = effect.value;
    const marked = [Decoration.line({ class: "at-line" }).range(at)];
    for (let line = newDoc.lineAt(from).number; from < to && line <= newDoc.lineAt(to).number; line++) {
      marked.push(Decoration.line({ class: "in-statement" }).range(newDoc.line(line).from));
    }
    return Decoration.set(marked, true);
  },
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.editorAttributes.from(field, (lines) => ({ class: lines.size > 0 ? "replaying" : "" })),
  ],
});
