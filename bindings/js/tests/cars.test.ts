import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { load, type Car, type CarSource } from "camber";
import { projectFile, run } from "./support.ts";

const camber = await load();

function hashOf(car: CarSource): string {
  using world = camber.createWorld();
  world.spawn(car, { speed: 5 }).setControls({ throttle: 1, steer: 0.3 });
  run(world, 1);
  return world.hash();
}

test("a car drives alike from its name, its file, an object, JSON and TOML written back", () => {
  const files = readdirSync(projectFile("assets/cars"));
  assert.deepEqual(camber.bundledCars, files.map((file) => file.replace(".toml", "")).sort());
  for (const name of camber.bundledCars) {
    const object = camber.readCar(name);
    const file = readFileSync(projectFile(`assets/cars/${name}.toml`), "utf8");
    const expected = hashOf(name);
    for (const form of [
      file,
      JSON.parse(JSON.stringify(object)) as Car,
      camber.toToml(object),
      camber.completeCar(name),
    ]) {
      assert.equal(hashOf(form), expected, name);
    }
  }
});

test("an object holds what was typed, and no more", () => {
  const car: Car = {
    name: 'Zoë\'s "kart" \\ \t\u0007\u007f🏁',
    body: { origin_m: [0.1, 0, -0.3] },
    steering: { max_angle_deg: 33.3 },
    engine: {
      torque_curve_nm: [
        [1000, 100.1],
        [6000, 200],
      ],
    },
    axle: [{}, { tires: { friction: 0.7 } }, {}],
  };
  assert.deepEqual(camber.readCar(car), car);
  assert.deepEqual(camber.readCar(camber.toToml(car)), car);
  assert.deepEqual(camber.readCar("\uFEFFMass_KG = 9e2\r\n[tires]\r\nfriction = +1.1"), {
    mass_kg: 900,
    tires: { friction: 1.1 },
  });
  assert.deepEqual(camber.readCar(""), {});
});

test("the field table lists the keys of the reference page, each with its meaning", () => {
  const page = readFileSync(projectFile("docs/car-reference.md"), "utf8");
  const listed = new Set([...page.matchAll(/^\| `(\w+)` \|/gm)].map(([, key]) => key));
  const fields = [...camber.carFields, ...camber.axleFields];
  assert.deepEqual(new Set(fields.map(({ key }) => key.replace(/.*\./, ""))), listed);
  for (const { meaning } of fields) assert.ok(page.includes(meaning), meaning);
  const mass = fields.find(({ key }) => key === "mass_kg");
  assert.deepEqual([mass?.kind, mass?.unit, mass?.default], ["number", "kg", camber.settingOf({}, "mass_kg")]);
});

test("every setting is reached, and its range is kept", () => {
  const prefixed = camber.axleFields.map((field) => ({ ...field, key: `axle[1].${field.key}` }));
  for (const { key, kind, max } of [...camber.carFields, ...prefixed]) {
    const tooHigh = 2 * max + 1;
    const setting = {
      number: tooHigh,
      strength: 2,
      triple: [tooHigh, tooHigh, tooHigh],
      list: [tooHigh],
      curve: [
        [0, tooHigh],
        [1, tooHigh],
      ] as const,
      word: "?",
      flag: "?",
      text: [1],
    }[kind];
    assert.throws(() => camber.withSetting({}, key, setting), { name: "CamberError", field: key });
  }
});

test("one setting changes in a new car, and can be left to be worked out again", () => {
  const car = Object.freeze({ mass_kg: 900 });
  const tuned = camber.withSetting(car, "axle[1].tires.friction", 0.6);
  assert.deepEqual(tuned, { mass_kg: 900, axle: [{}, { tires: { friction: 0.6 } }] });
  assert.equal(
    camber.settingOf(camber.withSetting(tuned, "axle[1].tires.friction", undefined), "axle[1].tires.friction"),
    undefined,
  );
  assert.equal(typeof camber.completeCar(car).wheelbase_m, "number");
});

test("a bad car is refused with its cause", () => {
  // @ts-expect-error: the generated type knows the keys.
  assert.throws(() => camber.readCar({ massKg: 900 }), /mass_kg/);
  // @ts-expect-error: and the tables.
  assert.throws(() => camber.readCar({ tyres: { friction: 1 } }), /tyres.*tires/);
  // @ts-expect-error: and the words.
  assert.throws(() => camber.readCar({ drive: "back" }), { code: "invalidCar", field: "drive" });
  // @ts-expect-error: and the kinds.
  assert.throws(() => camber.readCar({ mass_kg: "900" }), { field: "mass_kg" });
  assert.throws(() => camber.readCar({ mass_kg: NaN }), { field: "mass_kg" });
  assert.throws(() => camber.readCar("name = 'a'\nmass_kg = "), { code: "file", message: /:2:/ });
  assert.throws(() => camber.readCar("roadstar"), /roadster/);
  assert.throws(() => camber.readCar(`a = ${"[".repeat(9999)}`), { code: "file" });
  assert.throws(() => camber.readCar("#".repeat(5 << 20)), { code: "limitExceeded" });
  assert.throws(() => camber.readCar({ axle: Array.from({ length: 99 }, () => ({})) }), /axle/);
});
