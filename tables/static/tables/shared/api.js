// A client of the service's API. It retries until the service answers.

import { reportConnection } from "./connection.js";
import { sleep } from "./dom.js";
import { describeFieldErrors } from "./field-errors.js";
import { readEvents } from "./server-events.js";
import { showError } from "./toast.js";

const REQUEST_TIMEOUT_MS = 10000;
const STREAM_TIMEOUT_MS = 12000; // Two heartbeats, and a little over.
const RETRY_MS = 1000;
const MAX_SERVER_ERRORS = 3;
const TRY_AGAIN_STATUSES = [408, 429];
const SIGNED_OUT_CODES = ["not_authenticated", "player_required"];

/** The service's refusal of a request, made from the problem details that it answered with. */
export class ApiError extends Error {
  constructor(details) {
    super(details.errors ? describeFieldErrors(details.errors) : details.detail);
    this.code = details.code;
    this.status = details.status;
    this.amounts = details.amounts;
  }
}

/** Whether a status refuses the request itself, so that sending it again would not help. */
function isRefusal(status) {
  return status < 500 && !TRY_AGAIN_STATUSES.includes(status);
}

/** Read an error answer's problem details. A proxy's own page has none, so it is given some. */
async function readProblem(response) {
  const { status } = response;
  const details = await response.json().catch(() => null);
  if (details?.detail) return details;
  if (status === 413) return { status, detail: "That is too much to send." };
  return { status, detail: "That did not go through. If it happens again, tell a supervisor." };
}

/** Pass a view to `onView`. A fault there is the page's own, so it must not end the stream. */
function deliverView(view, onView) {
  try {
    onView(view);
  } catch (error) {
    reportError(error);
    showError(new Error("This screen could not be brought up to date. Reload the page."));
  }
}

export class Api {
  #wanted = new AbortController();

  /**
   * Make a client for the API at `baseUrl`. `authHeaders()` returns the headers that sign a request
   * in, and `onSignedOut()` is called when the service no longer accepts them.
   */
  constructor(baseUrl, authHeaders, onSignedOut) {
    this.baseUrl = baseUrl;
    this.authHeaders = authHeaders;
    this.onSignedOut = onSignedOut;
  }

  /** Give up every request that is under way. Each is sent no more, and throws an `AbortError`. */
  abandonRequests() {
    this.#wanted.abort();
    this.#wanted = new AbortController();
  }

  get(path) {
    return this.#send(path, {});
  }

  /** Fetch the rows of every page of a list. */
  async list(path) {
    const rows = [];
    let cursor = "";
    while (cursor !== null) {
      const cursorParameter = cursor ? `&cursor=${cursor}` : "";
      const page = await this.get(`${path}?limit=500${cursorParameter}`);
      rows.push(...page.results);
      cursor = page.next;
    }
    return rows;
  }

  /** Send a command. It keeps its Idempotency-Key through every retry, so it acts once. */
  post(path, body = {}, headers = {}) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    return this.#send(path, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "Content-Type": "application/json", "Idempotency-Key": key, ...headers },
    });
  }

  /** Send a request until it succeeds or is refused, and return the answer's body. */
  async #send(path, request) {
    const headers = new Headers({ ...this.authHeaders(), ...request.headers });
    const { signal } = this.#wanted;
    let serverErrors = 0;
    try {
      while (true) {
        const { status, body } = await this.#sendOnce(path, { ...request, headers, signal });
        signal.throwIfAborted();
        if (status < 300) return body;
        if (status === 500) serverErrors += 1;
        if (isRefusal(status) || serverErrors === MAX_SERVER_ERRORS) this.#throwError(body);
        reportConnection(request, false);
        await sleep(RETRY_MS);
      }
    } finally {
      reportConnection(request, true);
    }
  }

  /** Make one attempt at a request. No answer, or a success that is not JSON, counts as a 503. */
  async #sendOnce(path, request) {
    try {
      const signal = AbortSignal.any([request.signal, AbortSignal.timeout(REQUEST_TIMEOUT_MS)]);
      const response = await fetch(this.baseUrl + path, { ...request, signal });
      const body = response.ok ? await response.json() : await readProblem(response);
      return { status: response.status, body };
    } catch {
      return { status: 503 };
    }
  }

  #throwError(details) {
    if (SIGNED_OUT_CODES.includes(details.code)) this.onSignedOut();
    throw new ApiError(details);
  }

  /**
   * Call `onView(view)` each time that a table changes, until `signal` aborts or the service
   * refuses. After a lost connection it resumes from the last event.
   */
  async followTable(tableId, onView, signal) {
    const stream = { lastEventId: undefined };
    while (!signal?.aborted) {
      try {
        await this.#readStream(tableId, stream, onView, signal);
      } catch (error) {
        if (error instanceof ApiError && isRefusal(error.status)) {
          if (error.status !== 400) break;
          stream.lastEventId = undefined; // The service cannot resume from it, so start afresh.
        }
      }
      reportConnection(stream, Boolean(signal?.aborted));
      await sleep(RETRY_MS);
    }
    reportConnection(stream, true);
  }

  /**
   * Read a table's event stream until it ends or falls silent. It uses `fetch` because EventSource
   * cannot send a token, except in the address, where proxies would log it.
   */
  async #readStream(tableId, stream, onView, signal) {
    const timeout = new AbortController();
    let timer;
    function restartTimer() {
      clearTimeout(timer);
      timer = setTimeout(() => timeout.abort(), STREAM_TIMEOUT_MS);
    }
    function onChunk() {
      reportConnection(stream, true);
      restartTimer();
    }

    restartTimer();
    const headers = { ...this.authHeaders() };
    if (stream.lastEventId) headers["Last-Event-ID"] = stream.lastEventId;
    const response = await fetch(`${this.baseUrl}tables/${tableId}/events/`, {
      headers,
      signal: AbortSignal.any([timeout.signal, signal].filter(Boolean)),
    });
    // A proxy's page is not JSON, and counts as a lost connection: the table must not just freeze.
    if (!response.ok) this.#throwError(await response.json());

    await readEvents(response, onChunk, ({ id, event, data }) => {
      stream.lastEventId = id ?? stream.lastEventId;
      if (event === "end") this.#throwError({ ...JSON.parse(data), status: 401 });
      if (event === "table" && data) {
        const view = JSON.parse(data);
        stream.lastEventId = String(view.last_event_id);
        deliverView(view, onView);
      }
    });
  }
}
