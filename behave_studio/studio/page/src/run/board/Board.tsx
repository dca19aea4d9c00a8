import "./board.css";
import { type MouseEvent, useEffect, useRef } from "react";
import { request } from "../../server/connection.ts";
import { report } from "../../state/notices.ts";
import { useDock } from "../dock.ts";
import { run, useRun } from "../live.ts";
import { usePicture, wantPicture } from "../subscriptions.ts";
import { Labels } from "./Labels.tsx";

const SMALLEST = 16, LARGEST = 1200;

/** The game's own picture, with the registered layers over it. A click follows an agent. */
export function Board() {
  const frame = useRef<HTMLDivElement>(null), canvas = useRef<HTMLCanvasElement>(null);
  const shape = usePicture(({ geometry }) => geometry ? geometry.size[0] / geometry.size[1] : 1.2);
  const isPast = useRun(({ status }) => status?.ticks?.shown !== status?.ticks?.last);

  useEffect(() => {
    const observer = new ResizeObserver(() => {
      // Only the width counts: the height follows from the picture's shape.
      const width = Math.round(
        Math.max(SMALLEST, Math.min(frame.current!.clientWidth * devicePixelRatio, LARGEST)),
      );
      wantPicture([width, width]);
    });
    observer.observe(frame.current!);
    paint(usePicture.getState());
    const stopPainting = usePicture.subscribe(paint);
    return () => {
      stopPainting();
      observer.disconnect();
      wantPicture(null);
    };
  }, []);

  function paint({ image }: { image: ImageBitmap | null }) {
    const target = canvas.current;
    if (!image || !target) return;
    if (target.width !== image.width || target.height !== image.height) {
      Object.assign(target, { width: image.width, height: image.height });
    }
    target.getContext("2d", { alpha: false })!.drawImage(image, 0, 0);
  }

  return (
    <div className="board" ref={frame}>
      <div
        className="board-picture"
        data-past={isPast}
        style={{ "--shape": shape } as object}
        onClick={(event) => followAt(event).catch(report)}
      >
        <canvas ref={canvas} role="img" aria-label="The board" />
        <Layers />
      </div>
    </div>
  );
}

function Layers() {
  const geometry = usePicture((picture) => picture.geometry);
  const layers = useDock((dock) => dock.layers);
  // A game's own loop gives only a picture, with no tiles to lay anything on.
  return geometry && geometry.tile[2] > 0 &&
    [...layers, { name: "labels", Component: Labels }].map(({ name, Component }) => (
      <div key={name} className="board-layer" data-layer={name}>
        <Component {...geometry} />
      </div>
    ));
}

async function followAt({ currentTarget, clientX, clientY, defaultPrevented }: MouseEvent): Promise<void> {
  if (defaultPrevented) return;
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const share = (part: number) => Math.max(0, Math.min(part, 1));
  const agent = await request("agent_at", {
    x: share((clientX - left) / width),
    y: share((clientY - top) / height),
  });
  if (agent !== null) await run().follow(agent);
}
