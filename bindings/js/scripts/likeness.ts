// Orders runs of bytes so that each follows those that are most like it. A compressor finds a repeat only
// within a short reach, and templates make many functions that are nearly alike.

const phraseLength = 6;
/** A phrase that more runs share is always within reach. */
const mostSharers = 200;
/** In bytes. It is less than gzip's own, since a near repeat costs fewer bits. */
const reach = 12_000;

interface Run {
  readonly index: number;
  readonly size: number;
  readonly phrases: Phrase[];
  /** The weight of its phrases that are within reach. A rare phrase weighs more. */
  echo: number;
}

interface Phrase {
  readonly sharers: Set<Run>;
  timesInReach: number;
}

function findPhrases(contents: readonly Buffer[]): Run[] {
  const runs: Run[] = contents.map(({ length }, index) => ({ index, size: length, phrases: [], echo: 0 }));
  const phrases = new Map<number, Phrase>();
  contents.forEach((bytes, index) => {
    for (let at = 0; at + phraseLength <= bytes.length; at++) {
      const key = bytes.readUIntLE(at, phraseLength);
      const phrase = phrases.get(key) ?? { sharers: new Set<Run>(), timesInReach: 0 };
      phrases.set(key, phrase);
      phrase.sharers.add(runs[index]);
    }
  });
  for (const phrase of phrases.values()) {
    if (phrase.sharers.size < 2 || phrase.sharers.size > mostSharers) continue;
    for (const run of phrase.sharers) run.phrases.push(phrase);
  }
  return runs;
}

/** Counts a run's phrases into reach, or out of it. */
function count(run: Run, change: 1 | -1) {
  for (const phrase of run.phrases) {
    const wasInReach = phrase.timesInReach > 0;
    phrase.timesInReach += change;
    if (wasInReach && phrase.timesInReach > 0) continue;
    for (const sharer of phrase.sharers) sharer.echo += change / phrase.sharers.size;
  }
}

/** Gives each run's place in the order. */
export function placesByLikeness(contents: readonly Buffer[]): number[] {
  const likeness = (run: Run) => run.echo / (run.size + 8);
  const left = findPhrases(contents);
  const places = new Array<number>(left.length);
  const inReach: Run[] = [];
  for (let place = 0; place < places.length; place++) {
    const next = left.reduce((best, run) => (likeness(run) > likeness(best) ? run : best));
    left.splice(left.indexOf(next), 1);
    places[next.index] = place;
    inReach.push(next);
    count(next, 1);
    while (inReach.length > 1 && inReach.reduce((total, run) => total + run.size, 0) > reach) {
      count(inReach.splice(0, 1)[0], -1);
    }
  }
  return places;
}
