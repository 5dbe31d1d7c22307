import { button, choose, fill, h, hint, save } from "../dom.js";
import type { Draft } from "../work/types.js";

const USES: [RegExp, (path: string) => string][] = [
  [/^replaced\//, () => "What another file of its name replaced"],
  [/\.png$/i, (path) => `item.ID.image = ${path}`],
  [/\.(ttf|otf|ttc)$/i, (path) => `screen.font.body = ${path}`],
  [/\.(wav|ogg)$/i, (path) => `screen.sound.purchase.file = ${path}`],
  [/\.toml$/i, (path) => `screen.skin = ${path}`],
  [/\.ftl$/i, (path) => `screen.words.TAG = ${path}`],
  [/\.(csv|tsv|json|xlsx)$/i, (path) => `table.NAME.file = ${path}`],
];

/** The tables, art, fonts and sounds beside the shop file. */
export class FilesTab {
  readonly #list = h("ul", { className: "files" });
  readonly element: HTMLElement;

  constructor(
    private readonly draft: () => Draft,
    take: (files: File[]) => unknown,
    private readonly remove: (path: string) => unknown,
  ) {
    const words =
      "Drop images, fonts, sounds and tables anywhere. An image with an item's id for its name becomes that item's picture.";
    this.element = h(
      "div",
      { className: "page" },
      h(
        "div",
        { className: "well" },
        hint(words),
        button(
          "Add files…",
          () => {
            choose("", take);
          },
          "main",
        ),
      ),
      this.#list,
    );
  }

  refresh(): void {
    for (const image of this.#list.querySelectorAll("img")) URL.revokeObjectURL(image.src);
    const rows = Object.entries(this.draft().files).map(([path, blob]) => {
      const use = USES.find(([pattern]) => pattern.test(path))?.[1](JSON.stringify(path));
      const look = /\.png$/i.test(path)
        ? h("img", { src: URL.createObjectURL(blob), alt: "" })
        : h("i", {}, path.replace(/.*\./, "").slice(0, 4));
      const words = h(
        "div",
        {},
        h("b", {}, path),
        ` ${Math.ceil(blob.size / 1000).toLocaleString("en")} kB`,
        h("br"),
        use && h("code", {}, use),
      );
      const actions = [
        button("Download", () => {
          save(path, blob);
        }),
        button("Remove", () => this.remove(path)),
      ];
      for (const action of actions) action.ariaLabel = `${action.textContent} ${path}`;
      return h("li", {}, look, words, ...actions);
    });
    fill(this.#list, ...rows);
  }
}
