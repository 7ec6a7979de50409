// The socket to the server. It is opened again for as long as the page is.

const ADDRESS = new URL("socket", import.meta.url).href.replace(/^http/, "ws");
const RETRY_MS = 500;
const PING_MS = 5000;

export class Offline extends Error {}

const listeners = new Map();
const waiting = new Map();
let socket = null;
let lastId = 0;
let isPingOut = false;

/** Besides the server's events there are "open" and "lost". Returns a way to stop listening. */
export function on(event, listener) {
  if (!listeners.has(event)) listeners.set(event, new Set());
  listeners.get(event).add(listener);
  return () => listeners.get(event).delete(listener);
}

export function emit(event, details) {
  for (const listener of [...(listeners.get(event) ?? [])]) listener(details);
}

export function call(name, details = {}) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.reject(new Offline());
  const id = ++lastId;
  socket.send(JSON.stringify({ id, call: name, with: details }));
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

/** Has `work` run once at a time. Of the calls that come meanwhile, only the last is made. */
export function latestOnly(work) {
  let isRunning = false;
  let next = null;
  return async (...given) => {
    next = given;
    if (isRunning) return;
    isRunning = true;
    try {
      while (next) {
        [given, next] = [next, null];
        await work(...given);
      }
    } finally {
      isRunning = false;
    }
  };
}

function hear({ data }) {
  const message = JSON.parse(data);
  if (message.event) return emit(message.event, message);
  const { resolve, reject } = waiting.get(message.id);
  waiting.delete(message.id);
  if ("error" in message) reject(new Error(message.error));
  else resolve(message.result);
}

function lose() {
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  socket = null;
  for (const { reject } of waiting.values()) reject(new Offline());
  waiting.clear();
  emit("lost");
  setTimeout(connect, RETRY_MS);
}

export function connect() {
  isPingOut = false;
  socket = new WebSocket(ADDRESS);
  Object.assign(socket, { onopen: () => emit("open"), onmessage: hear, onclose: lose });
}

// A server that is suspended closes nothing.
setInterval(() => {
  if (socket?.readyState !== WebSocket.OPEN) return;
  if (isPingOut) return lose();
  isPingOut = true;
  call("ping").then(() => (isPingOut = false));
}, PING_MS);
