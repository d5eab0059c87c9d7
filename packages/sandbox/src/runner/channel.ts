// The runner's end of its channel: Node's own on the grader's machine, and stdin and stdout in a container.
import type { Printed, Reply, Request } from "../protocol.ts";

type Send = (message: Reply | Printed) => void;

/** However the grader ends, the channel closes, and `onClose` is called. */
export async function serve(
  onRequest: (request: Request, send: Send) => void,
  onClose: () => void,
) {
  if (process.send) {
    const send: Send = (message) => process.send?.(message, undefined, undefined, () => {});
    process.on("message", (request: Request) => onRequest(request, send));
    process.on("disconnect", onClose);
    return;
  }
  const { stdin, stdout } = process;
  stdin.on("end", onClose);
  stdout.on("error", onClose);
  const { readFrames, writeFrame } = await import("../frames.ts");
  readFrames(stdin, (request: Request) =>
    onRequest(request, (message) => writeFrame(stdout, message)),
  );
}
