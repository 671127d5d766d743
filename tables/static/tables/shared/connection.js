// Shows a banner while the service cannot be reached.

const failingSources = new Set();

/**
 * Record whether `source`, any object that stands for a request or a stream, reaches the service.
 * The banner shows while any source does not.
 */
export function reportConnection(source, connected) {
  if (connected) failingSources.delete(source);
  else failingSources.add(source);
  const offline = failingSources.size > 0;
  document.getElementById("connection").hidden = !offline;
  document.body.classList.toggle("offline", offline);
}
