import "./maps.css";
import { useEffect } from "react";
import { run } from "../../run/live.ts";
import { keyOf, useBoardChoice, useMaps, useQueries, useTiles } from "../board/choice.ts";
import type { MapView, QueryView } from "../views.ts";
import { QueryTable } from "./QueryTable.tsx";
import { Slider, useParams } from "./Sliders.tsx";
import { textOf } from "./ValueBox.tsx";

/** The agent's maps and queries, and the game's layers. The chosen one lies over the board. */
export function Maps() {
  const maps = useMaps(), queries = useQueries();
  const { chosen, showsSketches } = useBoardChoice();
  const groups = {
    Maps: maps?.filter(({ is_layer }) => !is_layer) ?? [],
    Queries: queries ?? [],
    Layers: maps?.filter(({ is_layer }) => is_layer) ?? [],
  };
  const all = Object.values(groups).flat(), shown = all.find((each) => keyOf(each) === chosen);
  const hasCome = !!maps && !!queries;
  // One agent's map says little of a crowd.
  const first = (run().about?.is_crowd && groups.Layers[0]) || all[0];
  useEffect(() => void (hasCome && !shown && first && choose(first)), [hasCome]);
  if (hasCome && !all.length) return <p className="quiet">This bot has no maps or queries.</p>;
  return (
    <div className="maps" role="tabpanel" aria-label="Maps">
      <nav aria-label="Maps, queries and layers">
        <label className="row">
          <input
            type="checkbox"
            checked={showsSketches}
            onChange={({ target }) => useBoardChoice.setState({ showsSketches: target.checked })}
          />
          Routes
        </label>
        {Object.entries(groups).map(([heading, listed]) =>
          listed.length > 0 && (
            <div key={heading}>
              <h3 className="caption">{heading}</h3>
              {listed.map((each) => (
                <button
                  key={keyOf(each)}
                  type="button"
                  className="row"
                  aria-current={each === shown}
                  onClick={() => choose(each === shown ? null : each)}
                >
                  <span className="row-label">
                    {each.name} {"rows" in each && each.reading > 1 && `(${each.reading})`}
                  </span>
                </button>
              ))}
            </div>
          )
        )}
      </nav>
      <div className="debug-tab">
        {run().about?.kind === "game"
          ? !(shown && "rows" in shown) && (
            <p className="quiet">Nothing is laid over a game's own picture. Its Overlay can draw maps.</p>
          )
          : !shown && <p className="quiet">Choose one to lay it over the board.</p>}
        {shown && ("rows" in shown ? <QueryTable query={shown} /> : <MapAbout map={shown} />)}
        {shown && <Weights names={shown.params} />}
      </div>
    </div>
  );
}

function choose(wanted: MapView | QueryView | null): void {
  const isUnread = wanted && "rows" in wanted && wanted.can_preview && wanted.time === null;
  useBoardChoice.setState({
    chosen: wanted && keyOf(wanted),
    pointedRow: null,
    previewed: isUnread ? wanted.name : null,
  });
}

function MapAbout({ map }: { map: MapView }) {
  const { low = 0, high = 0, progress = null, is_retuned } = useTiles(map) ?? {};
  const rounded = (value: number) => textOf(Number(value.toFixed(2)));
  return (
    <>
      <h3>
        {map.name}
        {is_retuned && <span className="count" data-tone="warning">retuned</span>}
        {progress !== null && <progress aria-label="Working out the past" value={progress} />}
        <span className="heat-scale">
          {rounded(low)} <i /> {rounded(high)}
        </span>
      </h3>
      <p className="map-about">{map.is_layer ? map.about : <code>{map.about}</code>}</p>
    </>
  );
}

function Weights({ names }: { names: string[] }) {
  const params = useParams()?.filter(({ name }) => names.includes(name)) ?? [];
  return params.length > 0 && (
    <div className="variables weights">
      {params.map((param) => <Slider key={param.name} param={param} />)}
    </div>
  );
}
