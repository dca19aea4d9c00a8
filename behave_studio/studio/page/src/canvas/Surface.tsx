/** What the tree and the machine canvas share: panning, zooming, selecting, and going inside. */

import {
  Background,
  type Edge,
  Handle,
  type Node,
  Panel,
  Position,
  ReactFlow,
  type ReactFlowProps,
  useReactFlow,
  ViewportPortal,
} from "@xyflow/react";
import { useEffect, useLayoutEffect, useRef } from "react";
import { CommandButton } from "../commands/CommandButton.tsx";
import { register } from "../commands/registry.ts";
import { report } from "../state/notices.ts";
import { enter, select, selectByClick } from "../state/selection.ts";
import { studio, useStudio } from "../state/store.ts";
import { useInSight } from "./decorations.ts";
import { focusCanvas } from "./focus.ts";
import { around, type Rect } from "./geometry.ts";
import { useBoxSelection } from "./useBoxSelection.ts";

const SMALLEST_ZOOM = 0.1;
const MARGIN = 20, READABLE_ZOOM = 0.62, LARGEST_FIT = 1.1, DOUBLE_CLICK_MS = 700, GLIDE = { duration: 160 };
/** Below the first, a chart shows its states' names large. Below the second, no words can be read. */
const DETAIL_ZOOM = 0.5, LEGIBLE_ZOOM = 0.25;

interface Props<N extends Node, E extends Edge> extends ReactFlowProps<N, E> {
  /** Where each part lies on the canvas, by its id. A node's id is its part's. */
  boxes: Map<string, Rect>;
  /** The id of the part to open on, if the whole is too large to show. */
  start?: string;
  /** It reads downward, so the start is centred across, and not in height. */
  startsFromTop?: boolean;
  /** It opens whole if it fits at this zoom. */
  wholeDownTo?: number;
  /** The height at the bottom that fitting leaves free, for tools. */
  footer?: number;
}

export function Surface<N extends Node, E extends Edge>(
  { boxes, start, startsFromTop, wholeDownTo = DETAIL_ZOOM, footer = 0, children, ...flowProps }: Props<N, E>,
) {
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const selected = useStudio((state) => state.selection.at(-1));
  const selectedPath = useStudio((state) => state.outline?.part(selected)?.path.join());
  const clickedAt = useRef(-Infinity);
  const latest = useRef(boxes);
  latest.current = boxes;
  const { band, isStart, onPointerDownCapture } = useBoxSelection(boxes);
  /** The view is the one that fitting gave, so it follows the canvas's size. */
  const fittedDownTo = useRef<number | null>(null);

  /** What is too large to read at once is shown from its start. */
  function fitted(smallestWhole: number) {
    const all = [...latest.current.values()];
    const { clientWidth } = frame.current!, clientHeight = frame.current!.clientHeight - footer;
    const { x: left, y: top, width, height } = around(all);
    const whole = Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
    const zoom = whole < smallestWhole
      ? READABLE_ZOOM
      : Math.max(SMALLEST_ZOOM, Math.min(whole, LARGEST_FIT));
    const first = latest.current.get(start ?? "");
    const flushLeft = Math.max(MARGIN, (clientWidth - width * zoom) / 2) - left * zoom;
    const flushRight = clientWidth - MARGIN - (left + width) * zoom;
    const x = startsFromTop && first
      ? Math.min(flushLeft, Math.max(flushRight, (clientWidth - first.width * zoom) / 2 - first.x * zoom))
      : flushLeft;
    const y = !startsFromTop && first && height * zoom > clientHeight
      ? (clientHeight - first.height * zoom) / 2 - first.y * zoom
      : Math.max(MARGIN, (clientHeight - height * zoom) / 2) - top * zoom;
    return all.length ? { x, y, zoom } : { x: MARGIN, y: MARGIN, zoom: 1 };
  }

  function fit(smallestWhole: number, glide?: typeof GLIDE) {
    fittedDownTo.current = smallestWhole;
    return flow.setViewport(fitted(smallestWhole), glide);
  }

  function zoomBy(step: "zoomIn" | "zoomOut") {
    fittedDownTo.current = null;
    return flow[step](GLIDE);
  }

  function onMove(gesture: unknown, { zoom }: { zoom: number }) {
    if (gesture) fittedDownTo.current = null;
    frame.current?.toggleAttribute("data-overview", zoom < DETAIL_ZOOM);
    frame.current?.toggleAttribute("data-far", zoom < LEGIBLE_ZOOM);
  }

  function bringIntoSight(id: string | undefined) {
    const box = latest.current.get(id ?? "");
    if (!box || !frame.current || band) return;
    const isClick = performance.now() - clickedAt.current < DOUBLE_CLICK_MS;
    const { x, y, zoom } = flow.getViewport();
    const dx = shiftToShow(x + box.x * zoom, box.width * zoom, frame.current.clientWidth, isClick);
    const dy = shiftToShow(y + box.y * zoom, box.height * zoom, frame.current.clientHeight, isClick);
    if (dx || dy) flow.setViewport({ x: x + dx, y: y + dy, zoom }, GLIDE);
  }

  useLayoutEffect(() =>
    register(
      {
        name: "view.fit",
        label: "Fit to the window",
        keys: ["0"],
        area: "canvas",
        run: () => fit(0, GLIDE),
      },
      { name: "view.in", label: "Zoom in", keys: ["+", "="], area: "canvas", run: () => zoomBy("zoomIn") },
      { name: "view.out", label: "Zoom out", keys: ["-"], area: "canvas", run: () => zoomBy("zoomOut") },
    ), [flow]);
  useEffect(() => bringIntoSight(selected), [selected, selectedPath]);
  useEffect(() =>
    useInSight.subscribe((id) => {
      if (fittedDownTo.current !== null && !studio().selection.length) bringIntoSight(id);
    }), [flow]);
  useEffect(() => {
    const observer = new ResizeObserver(() => {
      if (!frame.current || fittedDownTo.current === null) return;
      fit(fittedDownTo.current).then(() =>
        bringIntoSight(studio().selection.at(-1) ?? useInSight.getState())
      );
    });
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, [flow]);

  const partOf = (node: Node) => studio().outline?.part(node.id);
  return (
    <div
      className="surface"
      ref={frame}
      onPointerDownCapture={onPointerDownCapture}
      onMouseDownCapture={(event) =>
        isStart(event) && (event.stopPropagation(), event.preventDefault(), focusCanvas())}
      onPointerUpCapture={({ timeStamp }) => clickedAt.current = timeStamp}
    >
      <ReactFlow<N, E>
        minZoom={SMALLEST_ZOOM}
        maxZoom={2}
        panOnScroll
        zoomOnDoubleClick={false}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        deleteKeyCode={null}
        onInit={() => frame.current && fit(wholeDownTo).then(() => bringIntoSight(selected))}
        onMove={onMove}
        selectionKeyCode={null}
        onPaneClick={() => select([])}
        onNodeClick={(event, node) => partOf(node) && selectByClick(partOf(node)!, event)}
        onNodeDoubleClick={(_, node) => partOf(node) && enter(partOf(node)!).catch(report)}
        {...flowProps}
      >
        <Background gap={20} size={1.2} color="var(--line-strong)" />
        <Panel position="top-right" className="canvas-tools">
          <CommandButton command="view.out" label="Zoom out" icon="minus" />
          <CommandButton command="view.in" label="Zoom in" icon="plus" />
          <CommandButton command="view.fit" label="Fit to the window" icon="fit" />
          <CommandButton command="pane.canvasOnly" label="Canvas only" icon="expand" />
        </Panel>
        {band && (
          <ViewportPortal>
            <div
              className="band"
              style={{ left: band.x, top: band.y, width: band.width, height: band.height }}
            />
          </ViewportPortal>
        )}
        {children}
      </ReactFlow>
    </div>
  );
}

/** React Flow draws an edge only between nodes that have handles. */
export function Handles() {
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </>
  );
}

/** A click moves nothing that is partly in sight, so that a double click lands twice in one place. */
function shiftToShow(start: number, size: number, room: number, isClick: boolean): number {
  const isPartlyShown = start + size > MARGIN && start < room - MARGIN;
  if (isClick || size > room ? isPartlyShown : start >= 0 && start + size <= room) return 0;
  return start < MARGIN ? MARGIN - start : Math.max(room - MARGIN - size, MARGIN) - start;
}
