// Saves a chart as a slide, with its page's headline, its caption and the marking.

const SLIDE = { width: 1920, height: 1080, margin: 70, chartType: 32 };

/** Break text into lines that fit, at spaces where it has them. */
function slideLines(pen, text, width) {
  const lines = [""];
  for (const word of text.trim().split(/(?<=\s)/)) {
    for (const piece of pen.measureText(word).width > width ? word : [word]) {
      if (pen.measureText(lines.at(-1) + piece.trimEnd()).width > width) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  return lines.map((line) => line.trim());
}

async function savePng(figure) {
  const { width, height, margin } = SLIDE;
  const chart = figure.querySelector("[data-chart]");
  const marking = figure.closest(".hw").querySelector(".marking");
  const headline = figure.closest("article, main").querySelector(".headline, h1").textContent;
  const style = getComputedStyle(chart);
  const colour = (name) => style.getPropertyValue(name).trim();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  pen.textBaseline = "middle";

  /** Text set in lines: its height, and a way to write it with its top at y. */
  function typeset(text, size, weight, ink, align = "left") {
    const font = (pen.font = `${weight} ${size}px ${style.fontFamily}`);
    const lines = slideLines(pen, text, width - 2 * margin);
    const write = (y) => {
      Object.assign(pen, { font, fillStyle: ink, textAlign: align });
      lines.forEach((line, at) => pen.fillText(line, align === "left" ? margin : width / 2, y + (at + 0.5) * size * 1.25));
    };
    return { height: Math.ceil(lines.length * size * 1.25), write };
  }

  pen.fillStyle = colour("--paper");
  pen.fillRect(0, 0, width, height);
  const { color, backgroundColor } = getComputedStyle(marking);
  const words = typeset(marking.textContent, 26, 400, color, "center");
  const band = words.height + 10;
  for (const y of [0, height - band]) {
    pen.fillStyle = backgroundColor;
    pen.fillRect(0, y, width, band);
    words.write(y + 6);
  }
  let top = band + 34;
  const caption = chart.getAttribute("aria-label");
  for (const text of [typeset(headline, 48, 700, colour("--ink")), typeset(caption, 32, 400, colour("--quiet"))]) {
    text.write(top);
    top += text.height + 16;
  }

  // Drawn at the screen's type size and then enlarged, so that labels and margins keep their proportions.
  const scale = SLIDE.chartType / parseFloat(style.fontSize);
  const [across, down] = [width - 2 * margin, height - band - 26 - top];
  const image = new Image();
  image.src = await Plotly.toImage(
    { data: chart.data, layout: chart.layout, config: CONFIG },
    { format: "png", width: across / scale, height: down / scale, scale },
  );
  await image.decode();
  pen.drawImage(image, margin, top);
  const link = { href: canvas.toDataURL("image/png"), download: `${chart.dataset.chart}.png` };
  Object.assign(document.createElement("a"), link).click();
}
