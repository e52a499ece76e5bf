import { Cars, type CarSource } from "./cars.ts";
import * as check from "./check.ts";
import { Driver, Traffic } from "./driver.ts";
import { ChaseCamera, FixedStep, InputShaper, LevelOfDetail, Screen, TopDownCamera } from "./game-loop.ts";
import type { Car } from "./generated/car.ts";
import * as structs from "./generated/structs.ts";
import type { Place, Vector2 } from "./geometry.ts";
import { createTrack, Ground, Track, type TrackSource } from "./ground.ts";
import type { In, Module, Out } from "./module.ts";
import { Path, Plan, Skill } from "./path.ts";
import { meshOfThree, putHeightfield, putMesh, type Heightfield, type Mesh, type ThreeOptions } from "./relief.ts";
import { handleOf } from "./resource.ts";
import { trySetting, type Field, type Setting } from "./settings.ts";
import type { GeometryLike, ObjectLike } from "./three.ts";
import { pairIn, point2In, textOut } from "./values.ts";
import { World, type WorldOptions } from "./world.ts";

/** The loaded library, which makes all else. What two of these make cannot be mixed. */
export class Camber {
  readonly #m: Module;
  readonly #cars: Cars;

  /** The axis that points up, in every call. */
  readonly up: "y" | "z";
  /** Builds of one simulation version give the same bits from the same calls. */
  readonly simulationVersion: number;
  readonly models: readonly structs.Model[] = Object.freeze([...structs.modelWords]);
  readonly bundledCars: readonly string[];
  readonly bundledTracks: readonly string[];

  /** @internal */
  constructor(m: Module) {
    this.#m = m;
    this.#cars = new Cars(m);
    this.up = m.yUp ? "y" : "z";
    this.simulationVersion = m.c.camber_simulation_version();
    this.bundledCars = m.borrowMany(textOut, m.c.camber_bundled_cars);
    this.bundledTracks = m.borrowMany(textOut, m.c.camber_bundled_tracks);
  }

  createWorld(options: WorldOptions = {}): World {
    return new World(this.#m, this.#cars, options);
  }

  // ---- Cars

  /** Every setting of a car, with its unit, range and meaning. */
  get carFields(): readonly Field[] {
    return this.#cars.fields;
  }

  /** Those of one axle. As keys they take the prefix "axle[N].", where N counts from 0. */
  get axleFields(): readonly Field[] {
    return this.#cars.axleFields;
  }

  /** Checks a car, and gives it as a new object that holds only what its source says. */
  readCar(source: CarSource): Car {
    return this.#cars.with(source, (car) => this.#completed(car, () => this.#cars.toObject(car)));
  }

  /** Checks a car, and gives it with all that it left out worked out. */
  completeCar(source: CarSource): Car {
    return this.#cars.with(source, (car) => this.#completed(car, (complete) => this.#cars.toObject(complete)));
  }

  /** One setting by its key, such as "axle[1].tires.friction". Undefined is one that is left to be worked out. */
  settingOf(source: CarSource, key: string): Setting | undefined {
    return this.#cars.with(source, (car) => this.#cars.setting(car, key));
  }

  /** A new, checked car with one setting changed. Undefined leaves it to be worked out. */
  withSetting(source: CarSource, key: string, setting: Setting | undefined): Car {
    return this.#cars.with(source, (car) => {
      this.#m.expect(trySetting(this.#m, car, key, setting));
      return this.#completed(car, () => this.#cars.toObject(car));
    });
  }

  /** The text of a car file that reads back as the same car. */
  toToml(source: CarSource): string {
    const m = this.#m;
    return this.#cars.with(source, (car) =>
      this.#completed(car, () => m.ask(textOut, (at) => m.c.camber_car_to_toml(car, at))),
    );
  }

  #completed<T>(car: number, use: (complete: number) => T): T {
    return this.#cars.hold((complete) => this.#m.c.camber_car_complete(car, complete), use);
  }

  // ---- Ground

  /** Endless. A slope rises toward a heading of 0. */
  planeGround(plane: structs.PlaneInit = {}): Ground {
    const m = this.#m;
    return new Ground(m, (at) => m.c.camber_ground_plane(m.put(structs.planeIn, plane, "plane"), at));
  }

  /** A level circuit in an endless field. A surface that is given starts from road, not from grass. */
  trackGround(track: Track, surfaces: { road?: structs.SurfaceInit; grass?: structs.SurfaceInit } = {}): Ground {
    const m = this.#m;
    check.options(surfaces, "surfaces", ["road", "grass"]);
    const put = (name: "road" | "grass") => m.putOptional(structs.surfaceIn, surfaces[name], name);
    return new Ground(m, (at) =>
      m.c.camber_ground_track(handleOf(m, track, "track", Track), put("road"), put("grass"), at),
    );
  }

  heightfieldGround(field: Heightfield): Ground {
    const m = this.#m;
    return new Ground(m, (at) => m.c.camber_ground_heightfield(putHeightfield(m, field), at));
  }

  meshGround(mesh: Mesh): Ground {
    const m = this.#m;
    return new Ground(m, (at) => m.c.camber_ground_mesh(putMesh(m, mesh), at));
  }

  /** The triangles of a three.js geometry, or of every mesh under an object, where they are in the world now. */
  threeGround(source: GeometryLike | ObjectLike, options: ThreeOptions = {}): Ground {
    return this.meshGround(meshOfThree(source, options));
  }

  // ---- Computer drivers

  createTrack(source: TrackSource): Track {
    return createTrack(this.#m, source);
  }

  /** A smooth curve through the points. A closed one goes once around and back to the first. */
  createPath(points: readonly Place[], options: { closed?: boolean } = {}): Path {
    const m = this.#m;
    const { closed = false } = check.options(options, "options", ["closed"]);
    const create = check.flag(closed, "closed") ? m.c.camber_path_closed : m.c.camber_path_open;
    return new Path(m, (at) => create(m.putMany(point2In, points, "points"), points.length, at));
  }

  /** A line that eases a track's bends, within `roadShare` of the way from its middle to each edge. */
  drivingLine(track: Track, roadShare = 0.5): Path {
    const m = this.#m;
    check.number(roadShare, "roadShare");
    return new Path(m, (at) => m.c.camber_driving_line(handleOf(m, track, "track", Track), roadShare, at));
  }

  createSkill(source: CarSource, options: structs.PlanOptions = {}): Skill {
    const m = this.#m;
    return this.#cars.with(
      source,
      (car) => new Skill(m, (at) => m.c.camber_skill_create(car, m.put(structs.planOptionsIn, options, "options"), at)),
    );
  }

  createPlan(path: Path, skill: Skill, limits: readonly structs.SpeedLimitInit[] = []): Plan {
    const m = this.#m;
    const [along, knowing] = [handleOf(m, path, "path", Path), handleOf(m, skill, "skill", Skill)];
    return new Plan(m, (at) =>
      m.c.camber_plan_create(along, knowing, m.putMany(structs.speedLimitIn, limits, "limits"), limits.length, at),
    );
  }

  createDriver(): Driver {
    return new Driver(this.#m, this.#m.c.camber_driver_create);
  }

  createTraffic(): Traffic {
    return new Traffic(this.#m, this.#m.c.camber_traffic_create);
  }

  // ---- The game loop

  /** Steps of 1/60 s by default. Frame time beyond `maxFrame`, 0.25 s, is dropped. */
  createFixedStep(options: { step?: number; maxFrame?: number } = {}): FixedStep {
    check.options(options, "options", ["step", "maxFrame"]);
    const { step = 1 / 60, maxFrame = 0.25 } = options;
    return new FixedStep(this.#m, step, maxFrame);
  }

  createInputShaper(settings: structs.InputSettings = {}): InputShaper {
    const m = this.#m;
    const put = () => m.put(structs.inputSettingsIn, settings, "settings");
    return new InputShaper(m, (at) => m.c.camber_input_shaper_create(put(), at));
  }

  createChaseCamera(settings: structs.ChaseSettings = {}): ChaseCamera {
    const m = this.#m;
    const put = () => m.put(structs.chaseSettingsIn, settings, "settings");
    return new ChaseCamera(m, (at) => m.c.camber_chase_camera_create(put(), at));
  }

  createTopDownCamera(settings: structs.TopDownSettings = {}): TopDownCamera {
    const m = this.#m;
    const put = () => m.put(structs.topDownSettingsIn, settings, "settings");
    return new TopDownCamera(m, (at) => m.c.camber_top_down_camera_create(put(), at));
  }

  createLevelOfDetail(world: World, settings: structs.DetailSettings = {}): LevelOfDetail {
    return new LevelOfDetail(this.#m, world, settings);
  }

  /** The least view that shows every place with `margin` m around it, on a screen of that size in pixels. */
  viewOfAll(places: readonly Place[], size: Vector2, margin = 10): structs.View {
    const m = this.#m;
    check.number(margin, "margin");
    return m.ask(structs.viewOut, (at) =>
      m.c.camber_view_of_all(
        m.putMany(point2In, places, "places"),
        places.length,
        m.put(pairIn, size, "size"),
        margin,
        at,
      ),
    );
  }

  /** The size is in pixels. */
  screenFor(view: structs.ViewInit, size: Vector2): Screen {
    return new Screen(this.#m, view, size);
  }

  /** A pose between two steps, for drawing. A share of 0 gives `before`, and 1 gives `after`. */
  blendPose(before: structs.PoseInit, after: structs.PoseInit, share: number): structs.Pose {
    return this.#blend(this.#m.c.camber_blend_poses, structs.poseIn, structs.poseOut, before, after, share);
  }

  blendPose2d(before: structs.Pose2Init, after: structs.Pose2Init, share: number): structs.Pose2 {
    return this.#blend(this.#m.c.camber_blend_poses_2d, structs.pose2In, structs.pose2Out, before, after, share);
  }

  #blend<A, B>(call: (...parts: number[]) => number, from: In<A>, to: Out<B>, before: A, after: A, share: number): B {
    const m = this.#m;
    check.number(share, "share");
    return m.ask(to, (at) => call(m.put(from, before, "before"), m.put(from, after, "after"), 1, share, at));
  }

  /** One vehicle's wheels between two steps of `seconds` each, put on its blended `body`. */
  blendWheels(
    before: readonly structs.Wheel[],
    after: readonly structs.Wheel[],
    share: number,
    body: structs.PoseInit,
    seconds: number,
  ): structs.Wheel[] {
    const m = this.#m;
    const count = check.list(after, "after").length;
    check.length(check.list(before, "before"), "before", count);
    return m.askMany(structs.wheelOut, count, (at) =>
      m.c.camber_blend_wheels(
        m.putMany(structs.wheelIn, before, "before"),
        m.putMany(structs.wheelIn, after, "after"),
        count,
        check.number(share, "share"),
        m.put(structs.poseIn, body, "body"),
        check.number(seconds, "seconds"),
        at,
      ),
    );
  }
}
