/** What lies over the board: one map, layer or query, and the routes. */

import { useRef } from "react";
import { create } from "zustand";
import { type MapTilesView, type MapView, type QueryView, useAgentView } from "../views.ts";

interface BoardChoice {
  /** From `keyOf`. It is kept while an agent that has no such thing is followed. */
  chosen: string | null;
  /** The index of the query's row that the pointer or the focus is on, in the table or on the board. */
  pointedRow: number | null;
  /** The name of the query that is worked out for the moment on screen, and not shown as it was last read. */
  previewed: string | null;
  showsSketches: boolean;
}

export const useBoardChoice = create<BoardChoice>(() => ({
  chosen: null,
  pointedRow: null,
  previewed: null,
  showsSketches: true,
}));

export function keyOf(each: MapView | QueryView): string {
  return "rows" in each
    ? `query ${each.file} ${each.name} ${each.reading}`
    : `map ${each.is_layer} ${each.name}`;
}

export function pointAtRow(pointedRow: number | null): void {
  useBoardChoice.setState({ pointedRow });
}

export const useMaps = (isWanted = true) => useAgentView<MapView[]>(isWanted ? { view: "maps" } : null, 1);

export function useQueries(isWanted = true): QueryView[] | undefined {
  const preview = useBoardChoice((choice) => choice.previewed);
  const queries = useAgentView<QueryView[]>(isWanted ? { view: "queries", preview } : null, 8);
  // Another preview is another request, and the lists should not blink while it is answered.
  const last = useRef(queries);
  return last.current = isWanted ? queries ?? last.current : undefined;
}

export function useChosenMap(): MapView | undefined {
  const chosen = useBoardChoice((choice) => choice.chosen);
  return useMaps(!!chosen?.startsWith("map"))?.find((map) => keyOf(map) === chosen);
}

export function useChosenQuery(): QueryView | undefined {
  const chosen = useBoardChoice((choice) => choice.chosen);
  return useQueries(!!chosen?.startsWith("query"))?.find((query) => keyOf(query) === chosen);
}

export function useTiles({ name, is_layer }: MapView): MapTilesView | undefined {
  return useAgentView({ view: "map_tiles", name, is_layer });
}
