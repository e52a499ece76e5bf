// Jolt's stock vehicle, set up as in the native benchmark. In Jolt x is left, y is up and z is forward.

import type JoltTypes from "jolt-physics";
import { car, gridPlace, startSpeed, steerAngleAt, stepTime, throttleAt, type Fleet } from "./scene.ts";

type JoltModule = typeof JoltTypes;

const groundLayer = 0;
const carLayer = 1;

function createInterface(Jolt: JoltModule, count: number) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(carLayer, groundLayer);
  pairs.EnableCollision(carLayer, carLayer);
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [groundLayer, carLayer]) trees.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));

  return new Jolt.JoltInterface(
    Object.assign(new Jolt.JoltSettings(), {
      mMaxBodies: count + 8,
      mMaxBodyPairs: 8 * count + 64,
      mMaxContactConstraints: 4 * count + 64,
      mMaxWorkerThreads: 0,
      mObjectLayerPairFilter: pairs,
      mBroadPhaseLayerInterface: trees,
      mObjectVsBroadPhaseLayerFilter: new Jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2),
    }),
  );
}

function wheelSettings(Jolt: JoltModule, forward: number, left: number) {
  const springLength = 0.35;
  const sag = (car.mass * 9.81) / 4 / car.stiffness;
  const wheel = Object.assign(new Jolt.WheelSettingsWV(), {
    mPosition: new Jolt.Vec3(left, car.wheelRadius + springLength - sag - car.centerOfMassHeight, forward),
    mSuspensionMinLength: springLength - car.travel,
    mSuspensionMaxLength: springLength,
    mRadius: car.wheelRadius,
    mWidth: 0.2,
    mInertia: car.wheelInertia,
    mAngularDamping: 0,
    mMaxSteerAngle: forward > 0 ? 1 : 0, // So that the steering input is in radians.
    mMaxBrakeTorque: car.wheelBrakeTorque,
  });
  wheel.mSuspensionSpring.mMode = Jolt.ESpringMode_StiffnessAndDamping;
  wheel.mSuspensionSpring.mStiffness = car.stiffness;
  wheel.mSuspensionSpring.mDamping = car.damping;
  // Jolt's own curves, with their peaks cut to a friction of 1.
  for (const [curve, slips] of [
    [wheel.mLongitudinalFriction, [0, 0.06, 0.2]],
    [wheel.mLateralFriction, [0, 3, 20]],
  ] as const) {
    curve.Clear();
    for (const slip of slips) curve.AddPoint(slip, slip > 0 ? 1 : 0);
  }
  return wheel;
}

function vehicleSettings(Jolt: JoltModule) {
  const settings = new Jolt.VehicleConstraintSettings();
  for (const forward of [car.wheelbase / 2, -car.wheelbase / 2]) {
    for (const left of [car.track / 2, -car.track / 2]) settings.mWheels.push_back(wheelSettings(Jolt, forward, left));
  }
  const controller = new Jolt.WheeledVehicleControllerSettings();
  controller.mEngine.mMaxTorque = car.engineTorque;
  controller.mDifferentials.push_back(
    Object.assign(new Jolt.VehicleDifferentialSettings(), { mLeftWheel: 2, mRightWheel: 3 }),
  );
  settings.mController = controller;
  return settings;
}

export function joltFleet(Jolt: JoltModule, count: number): Fleet {
  const jolt = createInterface(Jolt, count);
  const system = jolt.GetPhysicsSystem();
  const bodies = system.GetBodyInterface();
  const upright = new Jolt.Quat(0, 0, 0, 1);

  const plane = new Jolt.PlaneShape(new Jolt.Plane(new Jolt.Vec3(0, 1, 0), 0));
  const ground = new Jolt.BodyCreationSettings(plane, new Jolt.RVec3(), upright, Jolt.EMotionType_Static, groundLayer);
  ground.mPosition.Set(0, 0, 0);
  ground.mFriction = 1; // The default would cut the tires' grip.
  bodies.CreateAndAddBody(ground, Jolt.EActivation_DontActivate);

  const box = new Jolt.BoxShape(new Jolt.Vec3(car.width / 2, car.boxHeight / 2, car.length / 2));
  const chassis = new Jolt.BodyCreationSettings(box, new Jolt.RVec3(), upright, Jolt.EMotionType_Dynamic, carLayer);
  chassis.mOverrideMassProperties = Jolt.EOverrideMassProperties_CalculateInertia;
  chassis.mMassPropertiesOverride.mMass = car.mass;
  chassis.mLinearDamping = chassis.mAngularDamping = 0;
  chassis.mAllowSleeping = false;
  chassis.mLinearVelocity.Set(0, 0, startSpeed);

  const settings = vehicleSettings(Jolt);
  const tester = new Jolt.VehicleCollisionTesterRay(carLayer);
  const vehicles = Array.from({ length: count }, (_, index) => {
    const { forward, left } = gridPlace(index, count);
    chassis.mPosition.Set(left, car.centerOfMassHeight, forward);
    const body = bodies.CreateBody(chassis);
    bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
    const vehicle = new Jolt.VehicleConstraint(body, settings);
    vehicle.SetVehicleCollisionTester(tester);
    for (let wheel = 0; wheel < 4; wheel++) vehicle.GetWheel(wheel).SetAngularVelocity(startSpeed / car.wheelRadius);
    system.AddConstraint(vehicle);
    system.AddStepListener(new Jolt.VehicleConstraintStepListener(vehicle));
    return vehicle;
  });
  system.OptimizeBroadPhase();
  const controllers = vehicles.map((vehicle) =>
    Jolt.castObject(vehicle.GetController(), Jolt.WheeledVehicleController),
  );

  return {
    step(step) {
      for (let i = 0; i < count; i++) controllers[i].SetDriverInput(throttleAt(step, i), -steerAngleAt(step, i), 0, 0);
      jolt.Step(stepTime, 1);
    },
    speedOf: (index) => vehicles[index].GetVehicleBody().GetLinearVelocity().Length(),
    dispose() {
      Jolt.destroy(jolt);
    },
  };
}
