import { useState } from "react";
import { Icon } from "../../design/Icon.tsx";
import type { BoardGeometry } from "../../run/dock.ts";
import { CANDIDATE_LOOKS } from "../signs.tsx";
import { BoardCard, boxOf, over } from "./BoardCard.tsx";
import { pointAtRow, useBoardChoice, useChosenQuery } from "./choice.ts";

/** A query's candidates, each with its score or a sign of refusal. Of several on one tile, the best shows. */
export function QueryLayer(geometry: BoardGeometry) {
  const rows = useChosenQuery()?.rows ?? [];
  const pointedRow = useBoardChoice((choice) => choice.pointedRow), pointed = rows[pointedRow ?? -1];
  // Pointing in the table brings no card, which would hide the other candidates.
  const [isOnBoard, setOnBoard] = useState(false);
  return (
    <>
      {rows.map(({ tile, verdict, score }, index) =>
        tile && (
          <div
            key={index}
            className="candidate"
            data-verdict={verdict}
            data-pointed={index === pointedRow}
            style={over(geometry, boxOf(geometry, tile))}
            onPointerEnter={() => (setOnBoard(true), pointAtRow(index))}
            onPointerLeave={() => (setOnBoard(false), pointAtRow(null))}
          >
            <span>{score?.short ?? <Icon name={CANDIDATE_LOOKS[verdict].icon} />}</span>
          </div>
        )
      ).reverse()}
      {isOnBoard && pointed?.tile && (
        <BoardCard
          geometry={geometry}
          beside={boxOf(geometry, pointed.tile)}
          title={pointed.label}
          value={pointed.score?.text ?? pointed.verdict}
        >
          {pointed.parts.length > 1 &&
            pointed.parts.map(({ name, text }) => (
              <p key={name} data-faint={text === "0"}>
                <span>{name}</span>
                <output>{text}</output>
              </p>
            ))}
          <small>{pointed.because}</small>
        </BoardCard>
      )}
    </>
  );
}
