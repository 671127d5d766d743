// Parses a response in the server-sent events format (text/event-stream).

/**
 * Call `onEvent({ id, event, data })` for each event, until the response ends. `onChunk()` is
 * called whenever anything arrives, a heartbeat included.
 */
export async function readEvents(response, onChunk, onEvent) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (true) {
    const { done, value } = await reader.read();
    if (done) return;
    onChunk();
    const blocks = (unfinished + value).split("\n\n");
    unfinished = blocks.pop();
    for (const block of blocks) onEvent(parseEvent(block));
  }
}

/** Turn an event's `name: value` lines into an object. */
function parseEvent(block) {
  const fields = {};
  for (const line of block.split("\n")) {
    const [name, value] = line.split(/: (.*)/s);
    fields[name] = value;
  }
  return fields;
}
