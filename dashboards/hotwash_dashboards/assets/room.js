// The room's one widget. It draws the frames that the kernel sends, and sends back events as data.

const BEAT_MS = 1000;
const MISSED_BEATS = 4;
const PATIENCE_MS = 300;
const THEME_KEY = "hotwash-theme";

/** Under Voila the template has loaded plotly.js. In a notebook, the first board fetches it from the kernel. */
function plotlyLoaded(model) {
  window.hotwashPlotly ??= new Promise((resolve, reject) => {
    model.on("msg:custom", (message, buffers) => {
      if (message.kind !== "plotly") return;
      const src = URL.createObjectURL(new Blob(buffers, { type: "text/javascript" }));
      document.head.append(Object.assign(document.createElement("script"), { src, onload: resolve, onerror: reject }));
    });
    model.send({ kind: "plotly" });
  });
  return window.hotwashPlotly;
}

class Room {
  constructor(model, element) {
    this.model = model;
    this.root = element;
    element.classList.add("hw");
    element.innerHTML = '<div class="screen"></div><div class="alarm" role="alert" hidden></div>';
    [this.screen, this.alarm] = element.children;
    element.dataset.theme = localStorage.getItem(THEME_KEY) ?? (document.body.dataset.jpThemeLight === "true" && !document.body.dataset.voila ? "light" : "dark");
    this.charts = new Charts(element);
    this.waiting = [];
    this.asked = null;
    this.missed = 0;
    element.addEventListener("input", (event) => this.input(event.target));
    element.addEventListener("click", (event) => this.click(event.target));
    element.addEventListener("keydown", (event) => this.key(event));
  }

  /** One batch of events is with the kernel at a time. Those that come meanwhile are merged. */
  send(event) {
    const last = this.waiting.at(-1);
    const replaces = last?.kind === "set" && event.kind === "set" && !last.board && !event.board
      && Object.keys(last.inputs).join() === Object.keys(event.inputs).join();
    if (replaces) this.waiting.pop();
    this.waiting.push(event);
    this.flush();
  }

  flush() {
    if (this.asked || !this.waiting.length) return;
    this.asked = Math.random().toString(36);
    this.model.send({ kind: "events", id: this.asked, events: this.waiting.splice(0) });
    this.patience = setTimeout(() => this.root.classList.add("behind"), PATIENCE_MS);
  }

  async show(frame) {
    if (frame.answers === this.asked) {
      this.asked = null;
      clearTimeout(this.patience);
      this.root.classList.remove("behind");
      this.flush();
    }
    try {
      patch(this.screen, frame.html);
      this.fillControls();
      this.revealPicked();
      await this.charts.draw(frame.figures);
      this.root.dataset.frames = Number(this.root.dataset.frames ?? 0) + 1;
    } catch (error) {
      this.root.classList.add("behind");
      this.raise(`Hotwash could not draw this board: ${error.message}`);
      throw error;
    }
  }

  /** A control is never put back to an older value while a newer one is on its way to the kernel. */
  fillControls() {
    for (const control of this.screen.querySelectorAll("[data-value]")) {
      const inUse = this.asked && control === this.lastInput;
      if (!inUse && control.value !== control.dataset.value) control.value = control.dataset.value;
    }
  }

  revealPicked() {
    const picked = this.screen.querySelector(".scroll [aria-current][data-event]");
    if (picked && picked.dataset.event !== this.picked) {
      const list = picked.closest(".scroll");
      const [box, within] = [picked.getBoundingClientRect(), list.getBoundingClientRect()];
      const top = within.top + list.querySelector("thead").offsetHeight;
      list.scrollTop += Math.min(box.top - top, 0) + Math.max(box.bottom - within.bottom, 0);
    }
    this.picked = picked?.dataset.event;
  }

  input(control) {
    this.lastInput = control;
    this.send({ kind: "set", inputs: { [control.name]: control.value + (control.type === "range" ? "%" : "") } });
  }

  click(target) {
    const source = target.closest("[data-event]");
    if (source) {
      this.lastInput = null;
      this.send(JSON.parse(source.dataset.event));
    } else if (target.closest("[data-theme-switch]")) {
      this.root.dataset.theme = this.root.dataset.theme === "dark" ? "light" : "dark";
      localStorage.setItem(THEME_KEY, this.root.dataset.theme);
      this.charts.draw();
    }
  }

  /** Arrows move through a table's rows or cells, and pick them. JupyterLab must not take these keys. */
  key(event) {
    if (event.key === "Escape") this.screen.querySelector("details[open]")?.removeAttribute("open");
    const from = event.target;
    if (!from.matches("tr[data-event], td[data-event]")) return;
    const inRow = (row) => (from.matches("td") ? row?.cells[from.cellIndex] : row);
    const row = from.closest("tr");
    const to = {
      ArrowUp: inRow(row.previousElementSibling),
      ArrowDown: inRow(row.nextElementSibling),
      ArrowLeft: from.previousElementSibling,
      ArrowRight: from.nextElementSibling,
      Enter: from,
    }[event.key];
    if (!to?.dataset.event) return;
    event.preventDefault();
    to.focus();
    this.click(to);
  }

  beat() {
    if (this.missed++ >= MISSED_BEATS) {
      this.raise("Hotwash is not answering, so this screen may be out of date. Check that it is running, then reload.");
    }
    if (this.missed === 1 || this.missed % MISSED_BEATS === 0) this.model.send({ kind: "beat" });
  }

  heard() {
    if (this.missed > MISSED_BEATS) this.alarm.hidden = true;
    this.missed = 0;
  }

  raise(text) {
    this.alarm.textContent = text;
    this.alarm.hidden = false;
  }
}

export default {
  async render({ model, el }) {
    await plotlyLoaded(model);
    const room = new Room(model, el);
    el.dataset.lmSuppressShortcuts = "true";
    const show = () => room.show(JSON.parse(model.get("frame")));
    model.on("change:frame", show);
    model.on("msg:custom", () => room.heard());
    const beats = setInterval(() => room.beat(), BEAT_MS);
    if (document.body.dataset.voila) addEventListener("beforeunload", () => clearInterval(beats));
    // A view has no size until it is on screen, and cannot be drawn until it has.
    const visible = new ResizeObserver(() => {
      if (!el.clientWidth) return;
      visible.disconnect();
      show();
    });
    visible.observe(el);
    return () => {
      clearInterval(beats);
      room.charts.close();
    };
  },
};
