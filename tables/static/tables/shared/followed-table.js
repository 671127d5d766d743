// A table whose views come by its event stream, so that its commands need only minimal answers.

const STREAM_PATIENCE_MS = 500;

export class FollowedTable {
  /** The version of the stream's latest view, or null while the stream cannot be relied on. */
  #streamedVersion = null;
  #views = new EventTarget();

  /** Until `signal` aborts, each view of the table goes to `onView(view)`, in no certain order. */
  constructor(api, id, onView, signal) {
    this.api = api;
    this.id = id;
    this.onView = onView;
    this.signal = signal;
  }

  follow() {
    const takeView = (view) => {
      this.#streamedVersion = view.version;
      this.#views.dispatchEvent(new Event("view"));
      this.onView(view);
    };
    this.api.followTable(this.id, takeView, this.signal);
  }

  /**
   * Send a command, and return once `onView` has had the view that it led to. With `inFull` the
   * answer brings that view, which is a little sooner.
   */
  async send(route, body, { inFull = false } = {}) {
    const headers = inFull || this.#streamedVersion === null ? {} : { Prefer: "return=minimal" };
    const answer = await this.api.post(`tables/${this.id}/${route}/`, body, headers);
    if (!answer.minimal) {
      this.onView(answer);
    } else if (!(await this.#streamReaches(answer.version)) && !this.signal?.aborted) {
      this.#streamedVersion = null;
      this.onView(await this.api.get(`tables/${this.id}/`));
    }
  }

  /** Wait a moment for the stream to bring a version, and say whether it did. */
  #streamReaches(version) {
    const signal = AbortSignal.timeout(STREAM_PATIENCE_MS);
    return new Promise((resolve) => {
      const look = () => {
        if (this.#streamedVersion >= version) resolve(true);
      };
      this.#views.addEventListener("view", look, { signal });
      signal.addEventListener("abort", () => resolve(false));
      look();
    });
  }
}
