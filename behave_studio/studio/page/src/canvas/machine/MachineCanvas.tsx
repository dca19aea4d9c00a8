import "./machine.css";
import "./commands/index.ts";
import { Panel, useReactFlow, ViewportPortal } from "@xyflow/react";
import { type MouseEvent, useLayoutEffect, useMemo, useRef } from "react";
import { runCommand, shortcutOf } from "../../commands/registry.ts";
import { Icon, type IconName } from "../../design/Icon.tsx";
import { report } from "../../state/notices.ts";
import type { Outline } from "../../state/outline.ts";
import { enter, selectByClick } from "../../state/selection.ts";
import { openStatus, useStudio } from "../../state/store.ts";
import { isSame } from "../geometry.ts";
import { Surface } from "../Surface.tsx";
import { usePanWhileDragging } from "../usePanWhileDragging.ts";
import { Arrow, type ArrowEdge, Line } from "./Arrow.tsx";
import type { ChartBox } from "./chart.ts";
import { showChartMenu } from "./commands/menu.ts";
import { addState, canEditChart, chosenStates } from "./editing.ts";
import { aimGesture, boxAt, useGesture } from "./gestures.ts";
import { type Arrangement, useArrangement } from "./layout/arrangement.ts";
import { elbow } from "./layout/findPath.ts";
import { lineKey } from "./layout/routes.ts";
import { StateCard, type StateCardNode } from "./StateCard.tsx";
import { chartPointOf, chartView } from "./view.ts";

const TOOLBAR_HEIGHT = 36, SMALLEST_OVERVIEW = 0.28;
const NODE_TYPES = { state: StateCard }, EDGE_TYPES = { arrow: Arrow };

export function MachineCanvas({ outline }: { outline: Outline }) {
  const flow = useReactFlow(), { shown } = useArrangement();
  const last = useRef<Drawing>(null);
  const drawing = useMemo(() => last.current = shown && draw(shown, outline, last.current), [shown, outline]);
  useLayoutEffect(() => {
    chartView.toChart = flow.screenToFlowPosition;
    chartView.toScreen = flow.flowToScreenPosition;
  }, [flow]);
  if (!shown || !drawing) return null;

  /** A pill stands for the transition that needs it. */
  const partOf = ({ id, state }: ChartBox) =>
    state ?? shown.chart.arrows.find(({ source, targets }) => [source, ...targets].includes(id))!.transition;

  function onDoubleClick(event: MouseEvent) {
    if (!(event.target as Element).matches(".react-flow__pane") || !canEditChart()) return;
    addState(shown!.chart.machine, chartPointOf(event)).catch(report);
  }

  function onNodeDoubleClick(event: MouseEvent, { data: { box } }: StateCardNode) {
    const at = chartPointOf(event), isInRoom = (event.target as Element).matches('[data-group="true"]');
    if (isInRoom && canEditChart()) addState(boxAt(at)!.state!, at).catch(report);
    else if (box.state) enter(box.state).catch(report);
  }

  return (
    <Surface<StateCardNode, ArrowEdge>
      nodes={drawing.nodes}
      edges={drawing.edges}
      wholeDownTo={SMALLEST_OVERVIEW}
      boxes={shown.places}
      start={shown.chart.boxes.find((box) => box.state && !box.children.length)?.id}
      startsFromTop
      footer={TOOLBAR_HEIGHT}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      zIndexMode="manual"
      onDoubleClick={onDoubleClick}
      onNodeClick={(event, node) => selectByClick(partOf(node.data.box), event)}
      onNodeDoubleClick={onNodeDoubleClick}
      onNodeContextMenu={(event, node) => showChartMenu(event, partOf(node.data.box))}
      onPaneContextMenu={(event) => showChartMenu(event)}
    >
      <Toolbar />
      <GestureMarks />
    </Surface>
  );
}

interface Drawing extends Arrangement {
  nodes: StateCardNode[];
  edges: ArrowEdge[];
}

/** A card or an arrow that a move did not touch stays the same object, so React leaves it alone. */
function draw(arrangement: Arrangement, outline: Outline, last: Drawing | null): Drawing {
  const { chart, places, routes } = arrangement, before = last?.chart === chart ? last : undefined;
  const hasStayed = (id: string) => isSame(before?.places.get(id), places.get(id));

  function mistakesOf({ id, state }: ChartBox) {
    if (!state) {
      const arrow = chart.arrows.find(({ targets }) => targets.includes(id));
      return arrow ? outline.mistakesOf(arrow.transition).filter(({ severity }) => severity === "error") : [];
    }
    const trees = state.children.filter((child) => child.role === "node");
    return [...outline.mistakesOf(state), ...trees.flatMap((tree) => outline.mistakesOf(tree, true))];
  }

  // Lines lie over the states that hold others, and under all the rest.
  const lineLevel = chart.boxes.length;
  const nodes = chart.boxes.map((box, index): StateCardNode => {
    if (before && hasStayed(box.id)) return before.nodes[index]!;
    const { x, y, ...size } = places.get(box.id)!;
    const zIndex = box.children.length ? chart.ancestors(box.id).length : lineLevel + 1;
    const data = { box, mistakes: mistakesOf(box) };
    return { id: box.id, type: "state", position: { x, y }, ...size, measured: size, zIndex, data };
  });
  const edges = chart.arrows.map((arrow, index): ArrowEdge => {
    const { id, source, targets, transition } = arrow;
    const ids = [source, id, ...targets],
      keys = [lineKey(source, id), ...targets.map((to) => lineKey(id, to))];
    if (before && ids.every(hasStayed) && keys.every((key) => before.routes.get(key) === routes.get(key))) {
      return before.edges[index]!;
    }
    const data = {
      arrow,
      places: ids.map((each) => places.get(each)!),
      routes: keys.map((key) => routes.get(key)!),
      mistakes: outline.mistakesOf(transition, true),
    };
    return { id, type: "arrow", source, target: targets[0] ?? source, zIndex: lineLevel, data };
  });
  return { ...arrangement, nodes, edges };
}

function Toolbar() {
  const canEdit = useStudio(canEditChart), hasState = useStudio(() => chosenStates().length === 1);
  const isInherited = useStudio(({ outline, scope }) => outline?.part(scope)?.file !== outline?.top.file);
  const isBundled = useStudio((state) => !!openStatus(state)?.entry.bundledWith);
  const button = (command: string, label: string, icon: IconName, isEnabled = true) => (
    <button
      type="button"
      disabled={!isEnabled}
      title={isEnabled ? shortcutOf(command) : "Select a state first"}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => runCommand(command)}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
  return (
    <Panel position="bottom-center" className="canvas-tools chart-tools">
      {canEdit && button("machine.addState", "State", "plus")}
      {canEdit && button("machine.addTransition", "Transition", "transition", hasState)}
      {isInherited && !isBundled && button("machine.override", "Override", "machine")}
      {button("machine.tidy", "Tidy", "level")}
    </Panel>
  );
}

function GestureMarks() {
  const { line, hint, held } = useGesture();
  usePanWhileDragging(!!held, () => useGesture.getState().held?.pointer, aimGesture);
  return (
    <ViewportPortal>
      {line && (
        <svg className="gesture-line">
          <g className="arrow" data-selected="true">
            <Line points={elbow(line.from, line.to)} hasHead />
          </g>
        </svg>
      )}
      {hint && <p className="gesture-hint" style={{ left: hint.at.x, top: hint.at.y }}>{hint.text}</p>}
    </ViewportPortal>
  );
}
