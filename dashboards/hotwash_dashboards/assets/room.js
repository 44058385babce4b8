// The room in the browser. It draws the frames that it is given, and sends back events as data.

const BEAT_MS = 1000;
const MISSED_BEATS = 4;
const OPENING_BEATS = 30;
const PATIENCE_MS = 300;
const THEME_KEY = "hotwash-theme";

class Room {
  constructor(element) {
    this.kernel = null;
    this.root = element;
    element.classList.add("hw");
    element.innerHTML = '<div class="screen"></div><div class="alarm" role="alert" hidden></div>';
    [this.screen, this.alarm] = element.children;
    element.dataset.theme = localStorage.getItem(THEME_KEY) ?? (document.body.dataset.jpThemeLight === "true" && !document.body.dataset.voila ? "light" : "dark");
    this.charts = new Charts(element);
    this.waiting = [];
    this.asked = null;
    this.missed = -OPENING_BEATS;
    this.beats = setInterval(() => this.beat(), BEAT_MS);
    element.dataset.lmSuppressShortcuts = "true";
    element.addEventListener("input", (event) => this.input(event.target));
    element.addEventListener("click", (event) => this.click(event.target));
    element.addEventListener("keydown", (event) => this.key(event));
  }

  /** Until this is called the room shows its first frame, and events wait. */
  connect(kernel) {
    this.kernel = kernel;
    this.missed = 0;
    this.alarm.hidden = true;
    this.root.dataset.connected = "true";
    this.flush();
  }

  close() {
    clearInterval(this.beats);
    this.charts.close();
  }

  /** One batch of events is with the kernel at a time. Those that come meanwhile are merged. */
  send(event) {
    const last = this.waiting.at(-1);
    const replaces = last?.kind === "set" && event.kind === "set" && !last.board && !event.board
      && Object.keys(last.inputs).join() === Object.keys(event.inputs).join();
    if (replaces) this.waiting.pop();
    this.waiting.push(event);
    this.expect();
    this.flush();
  }

  flush() {
    if (this.asked || !this.kernel || !this.waiting.length) return;
    this.asked = Math.random().toString(36);
    this.kernel({ kind: "events", id: this.asked, events: this.waiting.splice(0) });
    this.expect();
  }

  expect() {
    this.patience ??= setTimeout(() => this.root.classList.add("behind"), PATIENCE_MS);
  }

  async show(frame) {
    if (frame.answers === this.asked) {
      this.asked = null;
      clearTimeout(this.patience);
      this.patience = null;
      this.root.classList.remove("behind");
      this.flush();
    }
    const before = this.html;
    this.html = frame.html;
    try {
      patch(this.screen, frame.html);
      this.fillControls();
      this.revealPicked();
      await this.charts.draw(frame.figures);
      if (frame.html !== before || frame.answers) this.root.dataset.frames = Number(this.root.dataset.frames ?? 0) + 1;
    } catch (error) {
      this.root.classList.add("behind");
      this.raise(`Hotwash could not draw this board: ${error.message}`);
      throw error;
    }
  }

  /** A control is never put back to an older value while a newer one is on its way to the kernel. */
  fillControls() {
    for (const control of this.screen.querySelectorAll("[data-value]")) {
      const inUse = (this.asked || this.waiting.length) && control === this.lastInput;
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
    if (this.missed === 1 || this.missed % MISSED_BEATS === 0) this.kernel?.({ kind: "beat" });
  }

  hear() {
    if (this.missed > MISSED_BEATS) this.alarm.hidden = true;
    this.missed = 0;
  }

  raise(text) {
    this.alarm.textContent = text;
    this.alarm.hidden = false;
  }
}
