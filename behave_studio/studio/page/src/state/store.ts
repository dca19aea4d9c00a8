/** All that the page shows. Components read it with `useStudio`, and the modules beside this one change it. */

import { create } from "zustand";
import type { Mistake, Target } from "../server/document.ts";
import type { FileEntry } from "../server/requests.ts";
import type { Outline } from "./outline.ts";

export interface FileStatus {
  entry: FileEntry;
  isUnsaved: boolean;
  /** What was saved elsewhere while there were unsaved edits here. An empty version means deleted. */
  outside: { text: string; version: string } | null;
}

export interface StudioState {
  connection: "connecting" | "open" | "lost";
  /** The first file has been chosen, if there is one. */
  isReady: boolean;
  folder: string;
  hosts: string[];
  files: FileEntry[];
  /** Of each file that has been opened. */
  statuses: Record<string, FileStatus>;
  file: string | null;
  /** The open file's last picture. */
  outline: Outline | null;
  /** The text cannot be drawn, so `outline` is of an earlier one. */
  isStale: boolean;
  mistakes: Mistake[];
  /** Ids of parts. The last is the one that the inspector shows. */
  selection: string[];
  /** The id of the part that the canvas draws. */
  scope: string | null;
  /** Where each jump into a named tree or another file came from. */
  trail: (Target & { label: string })[];
}

export const useStudio = create<StudioState>(() => ({
  connection: "connecting",
  isReady: false,
  folder: "",
  hosts: [],
  files: [],
  statuses: {},
  file: null,
  outline: null,
  isStale: false,
  mistakes: [],
  selection: [],
  scope: null,
  trail: [],
}));

export const studio = useStudio.getState;

export function openStatus(state: StudioState = studio()): FileStatus | undefined {
  return state.statuses[state.file ?? ""];
}

export function baseName(file: string): string {
  return file.split(/[\\/]/).at(-1) ?? file;
}
