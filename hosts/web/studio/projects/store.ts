import { createStore, del, get, update, values } from "idb-keyval";
import type { Draft } from "../work/types.js";

export interface Project extends Draft {
  id: string;
  name: string;
  /** Counts its writes, so that a tab can tell if another has made one. */
  revision: number;
  changed: number;
  /** The latest text that loaded. */
  good?: string;
}

const store = createStore("tradepost-studio", "projects");

export function newProject(name: string, draft: Draft): Project {
  return {
    ...draft,
    id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    name,
    revision: 0,
    changed: Date.now(),
  };
}

/** The latest first. */
export async function allProjects(): Promise<Project[]> {
  return (await values<Project>(store)).sort((a, b) => b.changed - a.changed);
}

export const find = (id: string): Promise<Project | undefined> => get<Project>(id, store);
export const remove = (project: Project): Promise<void> => del(project.id, store);

/** If another tab has written it since, this one becomes a copy, and the result is true. */
export async function write(project: Project): Promise<boolean> {
  const next = { ...project, revision: project.revision + 1, changed: Date.now() };
  const seen = { isNewer: false };
  const replace = (stored?: Project): Project => {
    seen.isNewer = stored !== undefined && stored.revision !== project.revision;
    return stored && seen.isNewer ? stored : next;
  };
  await update(project.id, replace, store);
  if (!seen.isNewer) project.revision = next.revision;
  else await write(Object.assign(project, newProject(`${project.name} (copy)`, project)));
  return seen.isNewer;
}
