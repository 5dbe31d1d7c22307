import { fill, h } from "./dom.js";
import { explain } from "./news.js";
import { Studio } from "./studio.js";
import { Engine } from "./work/engine.js";

/** No drop overlay is shown over the grid, since a picture is dropped on a particular row. */
const isOnGrid = ({ target }: Event): boolean =>
  target instanceof Element && target.closest(".grid") !== null;

try {
  const engine = new Engine();
  const studio = new Studio(engine, await engine.do("library"));
  await studio.start();
  // Capture these events before the editor, which would paste a dropped file's text.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const hear = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover" && !isOnGrid(event));
      if (type === "drop") studio.drop(event.target, [...event.dataTransfer.files]);
    };
    addEventListener(type, hear, { capture: true });
  }
} catch (error) {
  fill(
    document.body,
    h("p", { className: "loading", role: "alert" }, `The Studio could not start: ${explain(error)}`),
  );
}
