/** The one WebSocket. The server answers in the order asked, except where a run must answer. */

import type { Requests, ServerEvents } from "./requests.ts";

const RETRY_MS = 1000;
/** The server closes a connection that sends more. */
const MESSAGE_BYTES = 2 ** 20;

export class Refusal extends Error {
  constructor(readonly code: string, message: string) {
    super(message);
  }
}

const offline = () => new Refusal("offline", "The Studio's server cannot be reached.");
const events = new EventTarget();
const waiting = new Map<number, { resolve(result: never): void; reject(error: Refusal): void }>();
let socket: WebSocket | undefined;
let lastId = 0;

export function connect(): void {
  socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  socket.binaryType = "arraybuffer";
  socket.onopen = () => emit("connected", null);
  socket.onmessage = ({ data }) => {
    if (data instanceof ArrayBuffer) return emit("push", data);
    const message = JSON.parse(data);
    if (message.event) return emit(message.event, message.data);
    const call = waiting.get(message.id);
    waiting.delete(message.id);
    if (message.error) call?.reject(new Refusal(message.error.code, message.error.message));
    else call?.resolve(message.result as never);
  };
  socket.onclose = () => {
    waiting.forEach((call) => call.reject(offline()));
    waiting.clear();
    emit("disconnected", null);
    setTimeout(connect, RETRY_MS);
  };
}

export function request<Name extends keyof Requests>(
  method: Name,
  params: Requests[Name][0],
): Promise<Requests[Name][1]> {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) return reject(offline());
    const message = new TextEncoder().encode(JSON.stringify({ id: ++lastId, method, params }, wellFormed));
    if (message.length > MESSAGE_BYTES) return reject(new Refusal("limit", "The text is far too long."));
    waiting.set(lastId, { resolve, reject });
    socket.send(message);
  });
}

/** Asks for the next push. It is sent for every frame, so it has no id, and gets no answer. */
export function acknowledgePush(): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ method: "shown" }));
}

/** The server could not read half of a surrogate pair, and so could not say which request it refused. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

export function onServer<Name extends keyof ServerEvents>(
  name: Name,
  listener: (data: ServerEvents[Name]) => void,
): void {
  events.addEventListener(name, (event) => listener((event as CustomEvent).detail));
}

function emit(name: keyof ServerEvents, detail: unknown): void {
  events.dispatchEvent(new CustomEvent(name, { detail }));
}
