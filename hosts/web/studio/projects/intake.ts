import type { Hand } from "../work/hand.js";
import { type Checked, type Draft, SHOP } from "../work/types.js";
import { isPlain, MOST_BYTES, unzip } from "./archive.js";

const TABLE = /\.(csv|tsv|json|xlsx)$/i;
const KNOWN = /\.(csv|tsv|json|xlsx|toml|ftl|png|ttf|otf|ttc|wav|ogg)$/i;

const baseName = (path: string): string => path.replace(/.*\//, "");
const stem = (path: string): string => baseName(path).replace(/\.[^.]*$/, "");

/** A shop of its own, or more files for the present one. */
export type Taken =
  | { name: string; draft: Draft }
  | { added: string[]; replaced: string[]; files: Draft["files"]; settings: string[] };

/** Copies of dropped files, with any zip unpacked. */
export async function read(dropped: File[]): Promise<Record<string, Blob>> {
  if (dropped.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES)
    throw new Error("That is more than the limit of 128 MiB.");
  const all: Record<string, Blob> = {};
  for (const file of dropped) {
    const isZip = /\.zip$/i.test(file.name);
    if (!isZip && !(KNOWN.test(file.name) && isPlain(file.name))) {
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
  hand: Hand,
): Promise<{ name: string; draft: Draft } | undefined> {
  const tomls = Object.entries(all).filter(([path]) => /\.toml$/i.test(path));
  for (const [path, blob] of tomls.sort(([a], [b]) => a.split("/").length - b.split("/").length)) {
    const text = await hand.do("decode", path, new Uint8Array(await blob.arrayBuffer()));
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

/** Loose files have lost their folders, so each goes where the shop looks for one of its name. */
async function sorted(draft: Draft, hand: Hand): Promise<Draft> {
  const { missing } = await hand.do("load", draft);
  const moves = new Map(
    missing.filter((it) => isPlain(it) && it.includes("/")).map((it) => [baseName(it), it]),
  );
  const files = Object.entries(draft.files);
  if (!files.some(([path]) => moves.has(path))) return draft;
  return sorted(
    { ...draft, files: Object.fromEntries(files.map(([path, it]) => [moves.get(path) ?? path, it])) },
    hand,
  );
}

/** Tables that the shop does not name start another shop, unless they are meant for this one. */
export async function take(
  all: Record<string, Blob>,
  present: Draft,
  checked: Checked,
  hand: Hand,
  isForPresent: boolean,
): Promise<Taken> {
  const shop = await shopAmong(all, hand);
  if (shop) return { ...shop, draft: await sorted(shop.draft, hand) };
  const known = [
    ...checked.missing,
    ...Object.keys(present.files).filter((path) => !path.startsWith("replaced/")),
  ].filter(isPlain);
  const placeOf = (path: string): string | undefined =>
    known.find((it) => it === path || (!path.includes("/") && baseName(it) === path));
  const tables = Object.entries(all).filter(([path]) => TABLE.test(path));
  if (tables[0] && !isForPresent && tables.every(([path]) => !placeOf(path))) {
    return {
      name: stem(tables[0][0]),
      draft: { text: await hand.do("shopForTables", Object.fromEntries(tables)), files: all },
    };
  }
  const taken = {
    files: { ...present.files },
    added: [] as string[],
    replaced: [] as string[],
    settings: [] as string[],
  };
  for (const [path, blob] of Object.entries(all)) {
    const place = placeOf(path) ?? path;
    const old = taken.files[place];
    let number = 1;
    while (taken.files[`replaced/${String(number)}/${place}`]) number++;
    if (old) taken.files[`replaced/${String(number)}/${place}`] = old;
    taken.files[place] = blob;
    (old ? taken.replaced : taken.added).push(place);
    if (!placeOf(path) && /\.png$/i.test(path) && checked.outline?.items.includes(stem(path))) {
      taken.settings.push(`item.${JSON.stringify(stem(path))}.image=${JSON.stringify(place)}`);
    }
  }
  return taken;
}
