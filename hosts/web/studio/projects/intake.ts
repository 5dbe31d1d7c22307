import type { Engine } from "../work/engine.js";
import { baseName, isReplaced } from "../work/locate.js";
import { type Checked, type Draft, type Finding, SHOP } from "../work/types.js";
import { isPlain, MOST_BYTES, unzip } from "./archive.js";

export const TABLE = /\.(csv|tsv|txt|jsonc?|jsonl|ya?ml|xlsx|xml)$/i;
const OTHER = /\.(toml|tpshop|ftl|png|ttf|otf|ttc|wav|ogg)$/i;

export const stem = (path: string): string => baseName(path).replace(/\.[^.]*$/, "");

/** A path for a new picture that no file of the project has, since another item may show that one. */
export function pictureName(name: string, { files }: Draft): string {
  const own = isPlain(name) ? stem(name) : "picture";
  let path = `${own}.png`;
  for (let number = 2; Object.hasOwn(files, path); number++) path = `${own}-${String(number)}.png`;
  return path;
}

/** A shop of its own, or more files for the present one. */
export type Taken =
  | { name: string; draft: Draft; notes: Finding[] }
  | { added: string[]; replaced: string[]; files: Draft["files"]; pictures: [item: string, path: string][] };

/** Copies of dropped files, with any zip unpacked. */
export async function read(dropped: File[]): Promise<Record<string, Blob>> {
  if (dropped.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES)
    throw new Error("That is more than the limit of 128 MiB.");
  const all: Record<string, Blob> = {};
  for (const file of dropped) {
    const isZip = /\.zip$/i.test(file.name);
    if (!isZip && !((TABLE.test(file.name) || OTHER.test(file.name)) && isPlain(file.name))) {
      throw new Error(
        `\`${file.name}\` is not a shop file, a zip, a table, a PNG image, a font, or a WAV or Ogg sound. For a folder, zip it or drop its files.`,
      );
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    Object.assign(all, isZip ? unzip(bytes) : { [file.name]: new Blob([bytes]) });
  }
  return all;
}

/** The shop among some files, with those in its folder. Other TOML files, such as skins, have no `format`. */
export async function shopAmong(
  all: Record<string, Blob>,
  engine: Engine,
): Promise<{ name: string; draft: Draft } | undefined> {
  const tomls = Object.entries(all).filter(([path]) => /\.toml$/i.test(path));
  for (const [path, blob] of tomls.sort(([a], [b]) => a.split("/").length - b.split("/").length)) {
    const text = await engine.do("decode", path, new Uint8Array(await blob.arrayBuffer()));
    if (baseName(path) !== SHOP && !/^\s*format\s*=/m.test(text)) continue;
    const folder = path.slice(0, -baseName(path).length);
    const beside = Object.entries(all).filter(
      ([other]) => other.startsWith(folder) && other !== path && other !== folder + SHOP,
    );
    const name =
      /^name\s*=\s*"(.{1,60}?)"/m.exec(text.split(/^\[/m)[0] ?? "")?.[1] ??
      (folder && baseName(path) === SHOP ? baseName(folder.slice(0, -1)) : stem(path));
    return {
      name,
      draft: {
        text,
        files: Object.fromEntries(beside.map(([other, it]) => [other.slice(folder.length), it])),
      },
    };
  }
  return undefined;
}

/** The first compiled shop among some files, as a shop file and its art. */
async function compiledAmong(
  all: Record<string, Blob>,
  engine: Engine,
): Promise<{ name: string; draft: Draft } | undefined> {
  const compiled = Object.entries(all).find(([path]) => /\.tpshop$/i.test(path));
  if (!compiled) return undefined;
  const name = stem(compiled[0]);
  const { text, files } = await engine.do("unpack", `${name}.tpshop`, compiled[1]);
  // Art from outside the shop's folder is found by its name alone.
  const placed = Object.entries(files).map(
    ([path, it]) => [isPlain(path) ? path : baseName(path), it] as const,
  );
  return { name, draft: { text, files: Object.fromEntries(placed.filter(([path]) => isPlain(path))) } };
}

/**
 * Sorts out dropped files. Tables that the shop does not name start a new shop, unless `isForPresent` is set.
 */
export async function take(
  all: Record<string, Blob>,
  present: Draft,
  checked: Checked,
  engine: Engine,
  isForPresent: boolean,
): Promise<Taken> {
  const shop = (await shopAmong(all, engine)) ?? (await compiledAmong(all, engine));
  if (shop) return { ...shop, notes: [] };
  const known = [
    ...checked.missing.map((it) => (isPlain(it) ? it : baseName(it))),
    ...Object.keys(present.files).filter((path) => !isReplaced(path)),
  ].filter(isPlain);
  const placeOf = (path: string): string | undefined =>
    checked.found[path] ??
    Object.entries(checked.found).find(([it]) => baseName(it) === path && it !== SHOP)?.[1] ??
    known.find((it) => it === path || (!path.includes("/") && baseName(it) === path));
  const tables = Object.entries(all).filter(([path]) => TABLE.test(path));
  if (tables[0] && !isForPresent && tables.every(([path]) => !placeOf(path))) {
    const { text, notes } = await engine.do("shopForTables", Object.fromEntries(tables));
    return { name: stem(tables[0][0]), draft: { text, files: all }, notes };
  }
  const taken = {
    files: {} as Draft["files"],
    added: [] as string[],
    replaced: [] as string[],
    pictures: [] as [string, string][],
  };
  for (const [path, blob] of Object.entries(all)) {
    const place = placeOf(path) ?? path;
    const old = present.files[place];
    let number = 1;
    while (present.files[`replaced/${String(number)}/${place}`]) number++;
    if (old) taken.files[`replaced/${String(number)}/${place}`] = old;
    taken.files[place] = blob;
    (old ? taken.replaced : taken.added).push(place);
    if (/\.png$/i.test(path)) taken.pictures.push([stem(path), place]);
  }
  return taken;
}
