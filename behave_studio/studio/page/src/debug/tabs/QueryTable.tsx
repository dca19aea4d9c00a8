import type { CSSProperties } from "react";
import { pointAtRow, useBoardChoice } from "../board/choice.ts";
import { CANDIDATE_LOOKS, StatusSign } from "../signs.tsx";
import type { QueryView } from "../views.ts";

/** Why a query chose this one, and not that. */
export function QueryTable({ query }: { query: QueryView }) {
  const { name, headline, description, source, time, is_fresh, can_preview, rows, more } = query;
  const pointedRow = useBoardChoice((choice) => choice.pointedRow);
  const isPreviewed = useBoardChoice((choice) => choice.previewed === name);
  // A lone part would only repeat the score.
  const columns = query.part_names.length > 1 ? query.part_names : [];
  const largest = Math.max(...rows.flatMap(({ parts }) => parts.map(({ value }) => Math.abs(value ?? 0)))) ||
    1;
  return (
    <div className="query">
      <h3 title={description || `from ${source}`}>
        <span className="row-label">{name} {headline}</span>
        {is_fresh && !isPreviewed && <span className="count" data-tone="warning">retuned</span>}
        {!is_fresh && time !== null && <small>read at {time.toFixed(2)} s</small>}
        {can_preview && (
          <button
            type="button"
            className="chip"
            aria-pressed={isPreviewed}
            title="Work it out for the moment on screen, whether or not the bot read it"
            onClick={() => useBoardChoice.setState({ previewed: isPreviewed ? null : name })}
          >
            Preview
          </button>
        )}
      </h3>
      {rows.length > 0 && (
        <table onPointerLeave={() => pointAtRow(null)} onBlur={() => pointAtRow(null)}>
          <thead>
            <tr>
              <th>candidate</th>
              {["score", ...columns].map((column, index) => <th key={index} className="figure">{column}</th>)}
              <th>why</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, verdict, score, parts, because }, index) => (
              <tr
                key={index}
                tabIndex={0}
                aria-current={index === pointedRow}
                onPointerEnter={() => pointAtRow(index)}
                onFocus={() => pointAtRow(index)}
              >
                <th scope="row">
                  <StatusSign look={CANDIDATE_LOOKS[verdict]} label={verdict} /> {label}
                </th>
                <td className="figure total">{score?.text}</td>
                {columns.map((column, at) => {
                  const { value = 0, text, expression, read } = parts[at] ?? {};
                  return (
                    <td
                      key={column}
                      className="figure"
                      data-tone={value! < 0 ? "info" : "warning"}
                      title={[expression, read].filter(Boolean).join("\n")}
                      style={{ "--share": `${100 * Math.abs(value ?? largest) / largest}%` } as CSSProperties}
                    >
                      {text}
                    </td>
                  );
                })}
                <td className="reason" title={because}>{because}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more && <p className="quiet">{more}</p>}
    </div>
  );
}
