// Draws the briefing's charts a page at a time, so that a long one can be read while it fills in.

const figures = JSON.parse(document.getElementById("figures").textContent);
const undrawn = [...document.querySelectorAll("article")].map((page, at) => () => new Charts(page).draw(figures[at]));

async function drawAll() {
  while (undrawn.length) {
    await undrawn.shift()();
    await new Promise((resume) => setTimeout(resume));
  }
  document.body.dataset.drawn = "";
}

addEventListener("beforeprint", () => undrawn.splice(0).forEach((draw) => draw()));
addEventListener("click", ({ target }) => {
  if (target.closest("[data-png]")) savePng(target.closest("figure"));
});

// Each printed page leaves room for the marking, which may take more than a line.
const marking = document.querySelector(".marking").cloneNode(true);
document.querySelector("main").append(marking);
document.body.style.setProperty("--marking", `${marking.offsetHeight}px`);
marking.remove();

drawAll();
