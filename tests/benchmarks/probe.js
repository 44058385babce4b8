// Times every app from inside its page, by the same rule: the text and the charts are in the DOM, and the
// frame that holds them has been painted.

window.probe = (() => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => {
    const after = new MessageChannel();
    after.port1.onmessage = () => done(performance.now());
    after.port2.postMessage(0);
  }));

  const watch = (react) => {
    const watcher = new MutationObserver(react);
    watcher.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["d"] });
    return watcher;
  };

  const until = (holds) => new Promise((done) => {
    const watcher = watch(() => holds() && done(watcher.disconnect()));
  });

  const text = () => [...document.querySelectorAll("h1, .lead")].map((each) => each.textContent).join();
  // Plotly's notebook renderer also draws a hidden copy of each chart, straight under the body.
  const charts = () => [...document.querySelectorAll(":not(body) > .js-plotly-plot")]
    .map((plot) => [...plot.querySelectorAll(".trace path")].map((path) => path.getAttribute("d") + path.style.fill).join(""))
    .filter(Boolean);
  const clock = (time) => (performance.timeOrigin + time) / 1000;

  const probe = {
    sent: null,
    heard: null,
    times: null,

    /** Keeps `times` at the seconds from the next key to: its message leaving, the last reply, the DOM, the
     * paint. A result that comes in pieces is timed to its last. */
    arm() {
      const [oldText, oldCharts] = [text(), charts().join()];
      let key, shown;
      probe.times = null;
      probe.watcher?.disconnect();
      addEventListener("keydown", (event) => ([key, probe.sent] = [event.timeStamp, null]), { capture: true, once: true });
      probe.watcher = watch(async () => {
        const [newText, newCharts] = [text(), charts().join()];
        if (newText === oldText || !newCharts || newCharts === oldCharts || newText + newCharts === shown) return;
        shown = newText + newCharts;
        const times = [probe.sent, probe.heard, performance.now(), await painted()];
        probe.times = times.map((time) => (time - key) / 1000);
      });
    },
  };

  const send = WebSocket.prototype.send;
  const hear = () => (probe.heard = performance.now());
  WebSocket.prototype.send = function (message) {
    probe.sent ??= performance.now();
    return send.call(this, message);
  };
  window.WebSocket = class extends WebSocket {
    constructor(...address) {
      super(...address);
      this.addEventListener("message", hear);
    }
  };

  until(() => document.querySelector("h1")?.textContent).then(painted).then((time) => (probe.headline = clock(time)));
  until(() => charts().length).then(painted).then((time) => (probe.board = clock(time)));
  return probe;
})();
