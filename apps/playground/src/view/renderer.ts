import * as THREE from "three";
import { showGrain } from "../art/meshes.ts";
import { colors } from "../art/palette.ts";
import { sky } from "../art/sky.ts";
import { chaseReach, type Pane } from "./cameras.ts";
import type { Quality } from "./quality.ts";

const towardSun = new THREE.Vector3(0.62, 0.66, -0.42).normalize();
const shadowTexels = 2048;
/** More would slow a laptop with a dense screen, and hardly show. */
const mostPixels = 4e6;

/** Light, sky and WebGL. */
export class Renderer {
  readonly scene = new THREE.Scene();
  readonly #sky = sky();
  readonly #sun = new THREE.DirectionalLight(colors.sun, 2.7);
  readonly #fog = new THREE.Fog(colors.haze);
  #canvas: HTMLCanvasElement;
  /** Made on first use, so that the wireframe needs no WebGL. */
  #webgl: THREE.WebGLRenderer | undefined;
  #antialias = true;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#sun.shadow.mapSize.setScalar(shadowTexels);
    Object.assign(this.#sun.shadow, { normalBias: 0.03, radius: 1.5 });
    // The bright sky opposite the sun, without which a shaded side is dull and flat.
    const fill = new THREE.DirectionalLight(colors.skylight, 0.8);
    fill.position.set(-0.7, 0.15, 0.6);
    this.scene.add(fill);
    this.scene.fog = this.#fog;
    this.scene.background = new THREE.Color(colors.haze);
    this.scene.add(
      this.#sky,
      this.#sun,
      this.#sun.target,
      new THREE.HemisphereLight(colors.skylight, colors.bounce, 1.65),
    );
  }

  /** Call before `draw`. Tells whether the browser has WebGL. */
  prepare({ antialias }: Quality): boolean {
    // A canvas keeps the antialiasing of its first context, so a change takes a new canvas.
    if (this.#webgl && antialias !== this.#antialias) {
      this.#webgl.dispose();
      this.#webgl.forceContextLoss();
      this.#webgl = undefined;
      const old = this.#canvas;
      old.replaceWith((this.#canvas = old.cloneNode() as HTMLCanvasElement));
    }
    this.#antialias = antialias;
    const context = this.#canvas.getContext("webgl2", { antialias, alpha: false });
    if (context) this.#webgl ??= new THREE.WebGLRenderer({ canvas: this.#canvas, context });
    return context !== null;
  }

  draw(panes: readonly Pane[], size: THREE.Vector2, fromAbove: boolean, quality: Quality): void {
    const { density, shadows, grain, sight } = quality;
    const webgl = this.#webgl;
    if (!webgl) return;
    const pixelRatio = Math.min(devicePixelRatio, density, Math.sqrt(mostPixels / (size.x * size.y)));
    if (!webgl.getSize(new THREE.Vector2()).equals(size) || webgl.getPixelRatio() !== pixelRatio)
      webgl.setDrawingBufferSize(size.x, size.y, pixelRatio);
    webgl.shadowMap.enabled = true;
    this.#sun.castShadow = shadows;
    showGrain(grain);
    webgl.setScissorTest(true);
    this.#sky.visible = !fromAbove;
    this.#sky.scale.setScalar(sight / 2);
    Object.assign(
      this.#fog,
      fromAbove ? { near: 1e5, far: 2e5 } : { near: 70, far: Math.min(sight, 1.6 * chaseReach) },
    );

    for (const { camera, x, y, width, height, focus, reach } of panes) {
      if (!fromAbove) Object.assign(camera, { far: sight }).updateProjectionMatrix();
      this.#sky.position.copy(camera.position);
      const ahead = camera.getWorldDirection(new THREE.Vector3()).setY(0);
      this.#aimSun(fromAbove ? focus : ahead.setLength(42).add(focus), fromAbove ? reach : 60);
      webgl.setViewport(x, size.y - y - height, width, height);
      webgl.setScissor(x, size.y - y - height, width, height);
      webgl.render(this.scene, camera);
    }
  }

  /** The shadow map grows in steps and moves by whole texels, so that the shadows' edges do not crawl. */
  #aimSun(center: THREE.Vector3, reach: number) {
    const half = 15 * Math.ceil(reach / 15);
    const texel = (2 * half) / shadowTexels;
    const facing = new THREE.Matrix4().lookAt(towardSun, new THREE.Vector3(), THREE.Object3D.DEFAULT_UP);
    const { position, target, shadow } = this.#sun;
    target.position.copy(center).applyMatrix4(facing.clone().transpose());
    target.position.divideScalar(texel).round().multiplyScalar(texel).applyMatrix4(facing);
    position.copy(target.position).addScaledVector(towardSun, half + 80);
    Object.assign(shadow.camera, { left: -half, right: half, top: half, bottom: -half, far: 2 * (half + 80) });
    shadow.camera.updateProjectionMatrix();
  }
}
