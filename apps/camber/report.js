
// Pointing at a chart reads out every trace at that distance, and marks the place on the map.
for (const lap of document.querySelectorAll(".lap")) {
  const traces = [...lap.querySelectorAll(".plot polyline")].map((line) => [...line.points]);
  const outputs = lap.querySelectorAll("output");
  const places = [...lap.querySelectorAll(".line")].flatMap((run, i) => [...run.points].slice(i ? 1 : 0));
  const cursor = lap.querySelector(".cursor");
  const plot = lap.querySelector(".plot svg");
  const charts = lap.querySelector(".charts");
  if (!cursor) continue;

  charts.onpointerdown = charts.onpointermove = (event) => {
    const box = plot.getBoundingClientRect();
    const share = Math.min(Math.max((event.clientX - box.left) / box.width, 0), 1);
    const distance = share * plot.viewBox.baseVal.width;
    const sample = Math.max(traces[0].findLastIndex((point) => point.x <= distance), 0);
    traces.forEach((trace, i) => (outputs[i].value = trace[sample].y.toFixed(1)));
    cursor.setAttribute("cx", places[sample].x);
    cursor.setAttribute("cy", places[sample].y);
    lap.style.setProperty("--pointer", `${100 * share}%`);
    lap.classList.add("pointed");
  };
  charts.onpointerleave = (event) => lap.classList.toggle("pointed", event.pointerType === "touch");
}
