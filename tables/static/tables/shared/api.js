// A client of the API. A command keeps its Idempotency-Key through every retry, so it acts once.

import { reportConnection } from "./connection.js";
import { sleep } from "./dom.js";

const ANSWER_MS = 10000;
const SILENCE_MS = 12000; // Two heartbeats, and a little over.
const RETRY_MS = 1000;
const MOST_SERVER_ERRORS = 3;

export class Problem extends Error {
  constructor(details) {
    super(details.detail);
    Object.assign(this, { code: details.code, status: details.status });
  }
}

export class Api {
  /** `credentials` gives the headers that sign a request in. `onLapse` hears that they no longer do. */
  constructor(base, credentials, onLapse) {
    Object.assign(this, { base, credentials, onLapse });
  }

  get(path) {
    return this.#send(path, {});
  }

  async list(path) {
    const rows = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await this.get(`${path}?limit=500${cursor && `&cursor=${cursor}`}`);
      rows.push(...page.results);
      cursor = page.next;
    }
    return rows;
  }

  post(path, body = {}, headers = {}) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    return this.#send(path, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "Content-Type": "application/json", "Idempotency-Key": key, ...headers },
    });
  }

  async #send(path, request) {
    const headers = new Headers({ ...this.credentials(), ...request.headers });
    try {
      for (let errors = 0; ; await sleep(RETRY_MS)) {
        const { status, body } = await this.#exchange(path, { ...request, headers });
        if (status < 300) return body;
        if ((status < 500 && status !== 429) || (status === 500 && ++errors === MOST_SERVER_ERRORS)) this.#refuse(body);
        reportConnection(request, false);
      }
    } finally {
      reportConnection(request, true);
    }
  }

  async #exchange(path, request) {
    try {
      const response = await fetch(this.base + path, { ...request, signal: AbortSignal.timeout(ANSWER_MS) });
      return { status: response.status, body: await response.json() };
    } catch {
      return { status: 503 };
    }
  }

  #refuse(details) {
    if (["not_authenticated", "player_required"].includes(details.code)) this.onLapse();
    throw new Problem(details);
  }

  /** Call `onEvent(name, data)` for each event at a table, resuming after any break, until `signal` aborts. */
  async follow(table, onEvent, signal) {
    const position = {};
    while (!signal?.aborted) {
      try {
        await this.#listen(table, position, onEvent, signal);
      } catch (error) {
        if (error instanceof Problem && error.status === 400) delete position.id; // It starts afresh.
        else if (error instanceof Problem && error.status < 500 && error.status !== 429) break;
      }
      reportConnection(position, Boolean(signal?.aborted));
      await sleep(RETRY_MS);
    }
    reportConnection(position, true);
  }

  // EventSource cannot send a token, except in the address, where proxies would log it.
  async #listen(table, position, onEvent, signal) {
    const silence = new AbortController();
    let timer = setTimeout(() => silence.abort(), SILENCE_MS);
    const response = await fetch(`${this.base}tables/${table}/events/`, {
      headers: { ...this.credentials(), ...(position.id && { "Last-Event-ID": position.id }) },
      signal: AbortSignal.any([silence.signal, signal].filter(Boolean)),
    });
    if (!response.ok) this.#refuse(await response.json());
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", read; !(read = await reader.read()).done; ) {
      reportConnection(position, true);
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), SILENCE_MS);
      const blocks = (rest + read.value).split("\n\n");
      rest = blocks.pop();
      for (const block of blocks) {
        const { id, event, data } = Object.fromEntries(block.split("\n").map((line) => line.split(/: (.*)/s)));
        position.id = id ?? position.id;
        if (event === "end") this.#refuse({ ...JSON.parse(data), status: 401 });
        if (!data) continue;
        const parsed = JSON.parse(data);
        if (event === "table") position.id = String(parsed.last_event_id);
        onEvent(event, parsed);
      }
    }
  }
}
