// A clear late afternoon.

export const paints = {
  red: "#e8392b",
  orange: "#ff8324",
  yellow: "#ffc72e",
  green: "#17845a",
  teal: "#19b5b0",
  blue: "#2468e0",
  purple: "#7446c9",
  pink: "#f2649a",
  white: "#eef1f4",
  silver: "#a9b3bf",
  graphite: "#3c4452",
};

export const playerPaints = [paints.blue, paints.yellow, paints.teal, paints.pink];

export const colors = {
  zenith: "#3b86dc",
  sky: "#8fc3f0",
  haze: "#e4ecea",
  sun: "#fff0d6",
  skylight: "#cfe0ff",
  bounce: "#b5a88a",
  mountain: "#8aa6c4",
  hill: "#8db49c",

  grass: "#74a648",
  verge: "#86b552",
  asphalt: "#5c616d",
  shoulder: "#6a6f7b",
  concrete: "#b4b8bd",
  chalk: "#f4f2ea",
  curb: "#e2453a",
  amber: "#ffb629",
  navy: "#1c2738",
  steel: "#c3cad3",

  bark: "#76543a",
  leaves: ["#3f8a4a", "#2f7550", "#5a9e45", "#4d9450", "#7fae42", "#e0a23a"],

  glass: "#1b2b40",
  trim: "#1d2027",
  rubber: "#1b1c21",
  headlight: "#fff6dc",
  taillight: "#ff2a1f",
};

/** The surfaces that can be driven on. Wheels report the tag, which is the index here. */
export const surfaces = [
  { name: "dry", friction: 1, drag: 0, color: colors.asphalt, dust: "#f2f2f2", mark: "#101114" },
  { name: "grass", friction: 0.55, drag: 0.06, color: colors.grass, dust: "#b9b078", mark: "#3d4a1e" },
  { name: "wet", friction: 0.7, drag: 0, color: "#3f6288", dust: "#dcefff", mark: "#8fb2d4" },
  { name: "gravel", friction: 0.6, drag: 0.015, color: "#cfa96b", dust: "#e6cd9c", mark: "#7d5f31" },
  { name: "snow", friction: 0.3, drag: 0.015, color: "#f1f5fa", dust: "#ffffff", mark: "#93a7c2" },
  { name: "ice", friction: 0.12, drag: 0, color: "#9fdcec", dust: "#f0fcff", mark: "#ffffff" },
];
