// Joins a room to its kernel.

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

export default {
  async render({ model, el }) {
    plotlyLoaded(model);
    const room = window.hotwashRoom ?? new Room(el);
    const show = () => room.show(new TextDecoder().decode(model.get("frame")));
    model.on("change:frame", show);
    model.on("msg:custom", (message, buffers) => room.hear(message, buffers));
    // A view has no size until it is on screen, and cannot be drawn until it has.
    const visible = new ResizeObserver(() => {
      if (!room.root.clientWidth) return;
      visible.disconnect();
      show();
      room.connect((message, buffers) => model.send(message, undefined, buffers));
    });
    visible.observe(room.root);
    return () => room.close();
  },
};
