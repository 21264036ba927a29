/** A chart, drawn by Chart.js, with its numbers as a table for those who cannot use a picture. */

import {
  BarController,
  BarElement,
  CategoryScale,
  Chart as ChartJs,
  Interaction,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type ChartConfiguration,
  type ChartDataset,
  type LegendItem,
} from "chart.js";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { cell, shown } from "./cells";
import type { Axis, Chart, Column, Series, Value } from "./data";
import { TableView } from "./table";

ChartJs.register(BarController, BarElement, LineController, LineElement, PointElement);
ChartJs.register(CategoryScale, LinearScale, Legend, Tooltip);

/** Each series' point that is nearest across, since series need not share their x values. */
Interaction.modes.index = (drawn, event, options, final) =>
  Interaction.modes.nearest(drawn, event, { ...options, axis: "x", intersect: false }, final);

type Types = "bar" | "line";
const dark = matchMedia("(prefers-color-scheme: dark)");
const css = (name: string) => getComputedStyle(document.body).getPropertyValue(name);
const numeric = (value: Value | undefined) => (typeof value === "number" ? value : NaN);

export function ChartView({ chart }: { chart: Chart }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isDark, setDark] = useState(dark.matches);
  const [showsNumbers, setShowsNumbers] = useState(false);
  useEffect(() => {
    const follow = () => setDark(dark.matches);
    dark.addEventListener("change", follow);
    return () => dark.removeEventListener("change", follow);
  }, []);
  const drawn = useRef<ChartJs<Types>>(null);
  useLayoutEffect(() => {
    const { type, ...parts } = configuration(chart);
    if (drawn.current) Object.assign(drawn.current, parts).update();
    else if (canvas.current) drawn.current = new ChartJs(canvas.current, { type, ...parts });
  }, [chart, isDark]);
  useEffect(() => () => drawn.current?.destroy(), []);
  return (
    <figure>
      <figcaption>{chart.title}</figcaption>
      <div class="chart">
        <canvas ref={canvas} role="img" aria-label={`${chart.title}. Its numbers follow.`} />
      </div>
      <details onToggle={(event) => setShowsNumbers(event.currentTarget.open)}>
        <summary>The chart’s numbers</summary>
        {showsNumbers && <TableView table={numbersOf(chart)} name={chart.title} />}
      </details>
    </figure>
  );
}

function numbersOf({ series }: Chart) {
  const height = Math.max(...series.map((each) => each.values.length));
  const columns = series.flatMap((each, index): Column[] =>
    String(each.x.values) === String(series[index - 1]?.x.values) ? [each] : [each.x, each],
  );
  const padded = (it: Column) => Array.from({ length: height }, (_, row) => it.values[row] ?? "");
  const filled = columns.map((column) => ({ ...column, values: padded(column) }));
  return { type: "table" as const, columns: filled, height };
}

function configuration(chart: Chart): ChartConfiguration<Types> {
  ChartJs.defaults.color = css("--muted");
  ChartJs.defaults.borderColor = css("--rule");
  ChartJs.defaults.font.family = css("font-family");
  const { series, numericX, stacked } = chart;
  const categories = series[0]?.x.values ?? [];
  // A workbook's chart has a fixed number of slots, and those that are not in use are blank.
  const rows = categories.flatMap((value, row) => (value === "" ? [] : [row]));
  const textOf = (column: Column, point: number) =>
    cell(column, numericX ? point : (rows[point] ?? 0));
  const x = numericX ? { ...scale(chart.x), bounds: "data" as const } : slots(chart.x, categories);
  return {
    type: "bar",
    data: {
      labels: numericX ? undefined : rows.map((row) => shown(categories[row], chart.x.format)),
      datasets: series.map((each) => dataset(chart, each, rows)),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { ...x, stacked, grid: { display: false } },
        y: { ...scale(chart.y), stacked, border: { display: false } },
      },
      plugins: {
        legend: {
          display: chart.legend,
          position: "bottom",
          labels: { usePointStyle: true, boxHeight: 10, sort: byPlace, generateLabels: keys },
        },
        tooltip: {
          itemSort: byPlace,
          boxPadding: 4,
          padding: 10,
          callbacks: {
            title: ([item]) => {
              const its = item && series[item.datasetIndex];
              return (
                its && [chart.x.title, textOf(its.x, item.dataIndex)].filter(Boolean).join(": ")
              );
            },
            label: ({ datasetIndex, dataIndex }) => {
              const its = series[datasetIndex];
              return its && `${its.header || chart.y.title}: ${textOf(its, dataIndex)}`;
            },
          },
        },
      },
    },
  };
}

/** Each named series has a key that looks like it: a block, a dot, or a line with its dashes. */
function keys(drawn: ChartJs) {
  const named = ChartJs.defaults.plugins.legend.labels
    .generateLabels(drawn)
    .filter((it) => it.text);
  return named.map((key) => {
    const its = drawn.data.datasets[key.datasetIndex ?? 0] as ChartDataset<"line">;
    const line = { pointStyle: "line", lineDash: its.borderDash, lineWidth: its.borderWidth };
    return its.showLine ? ({ ...key, ...line } as LegendItem) : key;
  });
}

function byPlace(a: { datasetIndex?: number }, b: { datasetIndex?: number }) {
  return (a.datasetIndex ?? 0) - (b.datasetIndex ?? 0);
}

function title(axis: Axis) {
  return { display: !!axis.title, text: axis.title };
}

/** Names slant so that all are shown. Numbers are thinned out. */
function slots(axis: Axis, categories: Value[]) {
  const areNames = categories.some((value) => typeof value === "string" && /\p{L}/u.test(value));
  const autoSkip = !areNames || categories.filter((value) => value !== "").length > 30;
  const ticks = { maxRotation: areNames ? 45 : 0, autoSkip, autoSkipPadding: 8 };
  return { title: title(axis), ticks };
}

function scale(axis: Axis) {
  const label = (value: number | string, index: number, ticks: { value: number }[]) => {
    const [first = 0, second = 0] = ticks.slice(index > 2 ? 1 : 0).map((tick) => tick.value);
    const gap = Number(value) - (ticks[index - 1]?.value ?? -Infinity);
    if (index > 2 && gap < 0.99 * (second - first)) return null; // where the data happen to end
    // Round numbers, which need no more decimals than they have.
    if (axis.format.includes("%")) return `${Number((100 * Number(value)).toPrecision(10))}%`;
    return shown(value, axis.format);
  };
  const whole = /^(#,##)?0$/.test(axis.format) ? { precision: 0 } : {};
  return {
    type: "linear" as const,
    offset: false,
    beginAtZero: false,
    min: axis.min ?? undefined,
    max: axis.max ?? undefined,
    title: title(axis),
    ticks: { callback: label, maxTicksLimit: 8, maxRotation: 0, includeBounds: false, ...whole },
  };
}

function dataset(chart: Chart, series: Series, rows: number[]): ChartDataset<Types> {
  const colour = css(`--series-${series.colour}`);
  const data = chart.numericX
    ? series.values.map((y, row) => ({ x: numeric(series.x.values[row]), y: numeric(y) }))
    : rows.map((row) => numeric(series.values[row]));
  const shared = { label: series.header, data, backgroundColor: colour, borderColor: colour };
  if (series.style === "bars") {
    return { ...shared, order: 2, borderRadius: 2, maxBarThickness: 72, pointStyle: "rect" };
  }
  const isPoints = series.style === "markers" || series.style === "dashes";
  return {
    ...shared,
    type: "line",
    order: isPoints ? 0 : 1,
    clip: isPoints ? 8 : 2,
    showLine: !isPoints,
    borderWidth: series.style === "thin" ? 1 : series.style === "dashed" ? 1.5 : 2.5,
    borderDash: series.style === "dashed" ? [5, 4] : [],
    borderJoinStyle: "round",
    pointStyle: series.style === "dashes" ? "line" : "circle",
    pointRadius: series.style === "dashes" ? 8 : isPoints ? 4 : 0,
    pointHoverRadius: series.style === "dashes" ? 8 : 5,
  };
}
