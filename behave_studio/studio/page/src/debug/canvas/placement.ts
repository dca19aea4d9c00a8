/** Which drawn part each part of the running version is. The server works it out. */

import { askView, run } from "../../run/live.ts";
import { request } from "../../server/connection.ts";
import type { RunningParts } from "../../server/requests.ts";
import { jumpTo, select } from "../../state/selection.ts";
import { studio } from "../../state/store.ts";
import type { PartView, StatusesView } from "../views.ts";

interface RunningPart extends PartView {
  id: string | null;
  /** The path of the node that calls its named tree, or else of the root. */
  call: string;
}

export class Placement {
  readonly byPath: ReadonlyMap<string, RunningPart>;
  readonly edited: ReadonlySet<string>;
  readonly runsFile: boolean;
  readonly #byId: Map<string | null, RunningPart[]>;

  constructor(readonly file: string, readonly version: number, views: PartView[], found: RunningParts) {
    const parts = views.map((view, at) => ({
      ...view,
      id: found.ids[at]!,
      call: views[found.calls[at]!]!.path,
    }));
    this.byPath = new Map(parts.map((part) => [part.path, part]));
    this.#byId = Map.groupBy(parts, ({ id }) => id);
    this.edited = new Set(found.edited);
    this.runsFile = found.runsFile;
  }

  /** A named tree runs once for each call, so a part in it has several. */
  pathsOf(id: string): string[] {
    return this.#byId.get(id)?.map(({ path }) => path) ?? [];
  }

  /** Of those, the one to show: in the call that is running, or else that got furthest, or else came last. */
  shownPath(id: string, { parts }: StatusesView): string | undefined {
    const rank = ({ call }: RunningPart) => parts[call] ? CALL_RANKS[parts[call].sign] ?? 1 : 0;
    const better = (best: RunningPart, next: RunningPart) =>
      rank(next) >= Math.max(1, rank(best)) ? next : best;
    return this.#byId.get(id)?.reduce(better).path;
  }
}

const CALL_RANKS: Record<string, number> = { running: 4, success: 3, failure: 2 };
let known: { key: string; parts: Promise<PartView[]> } | undefined;

export async function place(file: string, version: number): Promise<Placement> {
  const key = `${run().number} ${version}`;
  if (known?.key !== key) known = { key, parts: askView({ view: "behaviour", version }) };
  return new Placement(
    file,
    version,
    ...await Promise.all([known.parts, request("locate", { file, version })]),
  );
}

/** Selects it, opening its file if need be. If it is no longer in the text, the nearest part above it is. */
export async function reveal(path: string, version: number): Promise<void> {
  let placement = await place(studio().file!, version);
  let part = placement.byPath.get(path);
  const file = part?.file;
  if (!part?.id && file !== placement.file && studio().files.some((entry) => entry.file === file)) {
    await jumpTo({ file: file!, path: [] });
    placement = await place(file!, version);
    part = placement.byPath.get(path);
  }
  while (part && !part.id) part = placement.byPath.get(part.parent ?? "");
  const drawn = studio().outline?.part(part?.id);
  if (drawn) select([drawn]);
}
