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
  type Plugin,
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
    const { data, options, ...rest } = configuration(chart);
    if (drawn.current) Object.assign(drawn.current, { data, options }).update();
    else if (canvas.current)
      drawn.current = new ChartJs(canvas.current, { data, options, ...rest });
  }, [chart, isDark]);
  useEffect(() => () => drawn.current?.destroy(), []);
  return (
    <figure>
      <figcaption>{chart.title}</figcaption>
      <div class={chart.oneBar ? "chart low" : "chart"}>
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
  const categories = chart.series[0]?.x.values ?? [];
  // A workbook's chart has a fixed number of slots, and those that are not in use are blank.
  const rows = categories.flatMap((value, row) => (value === "" && !chart.oneBar ? [] : [row]));
  const rowOf = (index: number) => (chart.numericX ? index : (rows[index] ?? 0));
  const areNames = categories.some((value) => typeof value === "string" && /\p{L}/u.test(value));
  const across = chart.numericX
    ? { ...scale(chart.x), bounds: "data" as const }
    : {
        title: title(chart.x),
        ticks: {
          maxRotation: areNames ? 45 : 0,
          autoSkip: !areNames || rows.length > 30,
          autoSkipPadding: 8,
        },
      };
  const x = { ...across, stacked: chart.stacked, grid: { display: false }, display: !chart.oneBar };
  const y = { ...scale(chart.y), stacked: chart.stacked, border: { display: false } };
  return {
    type: "bar",
    data: {
      labels: chart.numericX ? undefined : rows.map((r) => shown(categories[r], chart.x.format)),
      datasets: chart.series.map((series) => dataset(chart, series, rows)),
    },
    plugins: [whiskers],
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: chart.oneBar ? "y" : "x",
      interaction: { mode: chart.oneBar ? "nearest" : "index", intersect: chart.oneBar },
      scales: chart.oneBar ? { x: y, y: x } : { x, y },
      plugins: {
        legend: {
          display: chart.legend,
          position: "bottom",
          labels: {
            usePointStyle: true,
            boxHeight: 10,
            sort: byPlace,
            filter: (it) => !!it.text,
            generateLabels: keys,
          },
        },
        tooltip: {
          itemSort: byPlace,
          boxPadding: 4,
          padding: 10,
          callbacks: {
            title: ([item]) => {
              const series = item && !chart.oneBar && chart.series[item.datasetIndex];
              if (!series) return "";
              return [chart.x.title, cell(series.x, rowOf(item.dataIndex))]
                .filter(Boolean)
                .join(": ");
            },
            label: ({ datasetIndex, dataIndex }) => {
              const series = chart.series[datasetIndex];
              return (
                series && `${series.header || chart.y.title}: ${cell(series, rowOf(dataIndex))}`
              );
            },
          },
        },
      },
    },
  };
}

/** Each key looks like its series: a block, a dot, or a line with its dashes. */
function keys(drawn: ChartJs) {
  return ChartJs.defaults.plugins.legend.labels.generateLabels(drawn).map((key) => {
    const { type, showLine, borderDash, borderWidth } = drawn.data.datasets[
      key.datasetIndex ?? 0
    ] as ChartDataset<"line">;
    if (type !== "line") return { ...key, pointStyle: "rect" as const };
    return showLine
      ? {
          ...key,
          pointStyle: "line" as const,
          lineDash: borderDash as number[],
          lineWidth: borderWidth as number,
        }
      : key;
  });
}

function byPlace(a: { datasetIndex?: number }, b: { datasetIndex?: number }) {
  return (a.datasetIndex ?? 0) - (b.datasetIndex ?? 0);
}

function title(axis: Axis) {
  return { display: !!axis.title, text: axis.title };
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
  const ends = series.errors.map((reach, isAbove) =>
    (chart.numericX ? [...reach.keys()] : rows).map(
      (row) => numeric(series.values[row]) + (isAbove ? 1 : -1) * numeric(reach[row]),
    ),
  );
  const shared = { label: series.header, data, ends, backgroundColor: colour, borderColor: colour };
  if (series.style === "bars") {
    return { ...shared, type: "bar", order: 2, borderRadius: 2, maxBarThickness: 72 };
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

/** Error bars, for a dataset whose `ends` has the bottom and the top of each point's. */
const whiskers: Plugin<Types> = {
  id: "whiskers",
  afterDatasetDraw({ ctx, scales: { y }, data }, { index, meta }) {
    const { ends } = data.datasets[index] as unknown as { ends: number[][] };
    if (!ends.length || !y) return;
    ctx.beginPath();
    for (const [point, { x }] of meta.data.entries()) {
      const [low = NaN, high = NaN] = ends.map((side) => y.getPixelForValue(side[point] ?? NaN));
      ctx.rect(x - 0.5, high, 1, low - high);
      for (const end of [low, high]) ctx.rect(x - 4, end - 0.5, 8, 1);
    }
    ctx.fillStyle = css("--ink");
    ctx.fill();
  },
};
