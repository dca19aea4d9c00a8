import { Icon } from "../../../design/Icon.tsx";
import { useDrag } from "./dragging.ts";

/** What is being dragged, beside the pointer, and a mark where it would land. */
export function DragLayer() {
  const { drag } = useDrag();
  if (!drag) return null;
  const { pointer, drop, icon, label } = drag;
  return (
    <div className="drag-layer">
      {drop && (
        <div
          className={drop.mark.height ? "drop-frame" : "drop-line"}
          style={{ left: drop.mark.x, top: drop.mark.y, width: drop.mark.width, height: drop.mark.height }}
        />
      )}
      <div className="dragged" role="status" data-tone={icon} style={{ left: pointer.x, top: pointer.y }}>
        <span className="glyph">
          <Icon name={icon} />
        </span>
        <strong>{label}</strong> {drop?.words}
      </div>
    </div>
  );
}
