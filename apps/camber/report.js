
// Pointing at a panel's charts reads out every trace there. `also` is told the first trace's sample.
function readOut(panel, charts, also = () => {}) {
  const traces = [...charts.querySelectorAll(".plot polyline")].map((line) => [...line.points]);
  const outputs = charts.querySelectorAll("output");
  const plot = charts.querySelector(".plot svg");

  charts.onpointerdown = charts.onpointermove = (event) => {
    const box = plot.getBoundingClientRect();
    const share = Math.min(Math.max((event.clientX - box.left) / box.width, 0), 1);
    const x = share * plot.viewBox.baseVal.width;
    const samples = traces.map((trace) => Math.max(trace.findLastIndex((point) => point.x <= x), 0));
    traces.forEach((trace, i) => (outputs[i].value = trace[samples[i]].y.toFixed(1)));
    also(samples[0]);
    panel.style.setProperty("--pointer", `${100 * share}%`);
    panel.classList.add("pointed");
  };
  charts.onpointerleave = (event) => panel.classList.toggle("pointed", event.pointerType === "touch");
}

for (const trial of document.querySelectorAll(".trial")) readOut(trial, trial);

// A lap also marks the place on its map.
for (const lap of document.querySelectorAll(".lap")) {
  const places = [...lap.querySelectorAll(".line")].flatMap((run, i) => [...run.points].slice(i ? 1 : 0));
  const cursor = lap.querySelector(".cursor");
  if (!cursor) continue;
  readOut(lap, lap.querySelector(".charts"), (sample) => {
    cursor.setAttribute("cx", places[sample].x);
    cursor.setAttribute("cy", places[sample].y);
  });
}
