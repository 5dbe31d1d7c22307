import { isolateHistory } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import { fill, h, prose } from "../dom.js";
import { type Finding, type Schema, SHOP } from "../work/types.js";
import { help } from "./help.js";

const MOST_LISTED = 50;
const COLORS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--soft)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.atom, color: "var(--table)", fontWeight: "600" },
]);

/** The shop file, with its problems on their lines and in a list. */
export class Editor {
  readonly #view = new EditorView();
  readonly #list = h("ul", { className: "problems", ariaLabel: "Problems" });
  readonly #extensions: Extension;
  readonly #states = new Map<string, EditorState>();
  #id = "";
  readonly element = h("div", { className: "editor" }, this.#view.dom, this.#list);

  constructor(schema: Schema, onChange: (text: string) => void) {
    this.#extensions = [
      help(schema),
      lintGutter(),
      basicSetup,
      StreamLanguage.define(toml),
      syntaxHighlighting(COLORS),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Shop file", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange(update.state.doc.toString());
      }),
    ];
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Each project keeps its own steps to undo. */
  open(id: string, doc: string): void {
    this.#states.set(this.#id, this.#view.state);
    const [known, fresh] = [this.#states.get(id), EditorState.create({ doc, extensions: this.#extensions })];
    this.#view.setState(known?.doc.eq(fresh.doc) ? known : fresh);
    this.#id = id;
    fill(this.#list);
  }

  /** Changes only what differs, as one step to undo, and shows it. */
  replace(text: string): void {
    const old = this.text;
    let [from, kept] = [0, 0];
    while (from < old.length && old[from] === text[from]) from++;
    while (kept < Math.min(old.length, text.length) - from && old.at(-1 - kept) === text.at(-1 - kept))
      kept++;
    this.#view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      selection: { anchor: text.length - kept, head: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
      annotations: isolateHistory.of("full"),
    });
  }

  mark(findings: Finding[]): void {
    const diagnostics = findings.flatMap((it): Diagnostic[] => {
      const renderMessage = (): HTMLElement =>
        h("div", { className: "help" }, ...words(it), ...it.notes.map((note) => h("small", {}, note)));
      const place = this.#place(it);
      return place
        ? [{ ...place, severity: it.is_warning ? "warning" : "error", message: it.message, renderMessage }]
        : [];
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
    const row = (it: Finding): HTMLElement => {
      const where = h(
        "b",
        {},
        `${it.is_warning ? "Warning" : "Error"} · ${it.file === SHOP && it.line ? "line " : `${it.file}${it.line ? ", line " : ""}`}${String(it.line || "")}`,
      );
      return h(
        "li",
        { className: it.is_warning ? "doubt" : "fault" },
        h(
          "button",
          {
            onclick: () => {
              this.#go(it);
            },
          },
          where,
          ...words(it),
        ),
      );
    };
    const rest = findings.length - MOST_LISTED;
    fill(
      this.#list,
      ...findings.slice(0, MOST_LISTED).map(row),
      rest > 0 && h("li", {}, `and ${String(rest)} more`),
    );
  }

  #place({ file, line, before, marked }: Finding): { from: number; to: number } | undefined {
    const { doc } = this.#view.state;
    if (file !== SHOP || line < 1 || line > doc.lines) return undefined;
    const { from, to, text } = doc.line(line);
    const at = text.indexOf(before + marked);
    return at < 0 || !marked
      ? { from, to }
      : { from: from + at + before.length, to: from + at + before.length + marked.length };
  }

  #go(finding: Finding): void {
    const place = this.#place(finding);
    if (!place) return;
    this.#view.dispatch({
      selection: { anchor: place.from, head: place.to },
      effects: EditorView.scrollIntoView(place.from, { y: "center" }),
    });
    this.#view.focus();
  }
}

function words({ message, fix }: Finding): HTMLElement[] {
  return [h("span", {}, ...prose(message)), h("small", {}, "Fix: ", ...prose(fix))];
}
