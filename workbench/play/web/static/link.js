// The socket to the server. It reconnects by itself, and never sends a request twice.

import { toast } from "./dom.js";

const GONE = 4404;
const RETRY_MS = 500;
const waiting = new Map();
let socket;
let sent = 0;

export function connect(onState, onGone) {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket${location.search}`);
  socket.onopen = () => toast("", { stays: true });
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    if (message.state) onState(message.state);
    else waiting.get(message.re)?.(message);
  };
  socket.onclose = (event) => {
    for (const settle of [...waiting.values()]) settle({ error: "The server did not answer." });
    if (event.code === GONE) return onGone(event.reason || "This table has been closed.");
    toast("The server is out of reach. Trying again…", { stays: true });
    setTimeout(() => connect(onState, onGone), RETRY_MS);
  };
}

// Gives the reply, or null after `complain` has shown why there is none.
export async function ask(action, details = {}, complain = toast) {
  if (socket.readyState !== WebSocket.OPEN) return null;
  const n = ++sent;
  socket.send(JSON.stringify({ n, do: action, ...details }));
  const reply = await new Promise((settle) => waiting.set(n, settle));
  waiting.delete(n);
  if (reply.error) complain(reply.error);
  return reply.error ? null : reply;
}
