// Reads glTF from the user's own files alone, whatever addresses it names.

import { Light, LoadingManager, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { element, messageOf } from "../dom.ts";

const maxTriangles = 2_000_000;
const maxNodes = 50_000;

/** The parts of a glTF document that are checked before anything is built from it. */
interface Document {
  extensionsRequired?: string[];
  buffers?: { uri?: string }[];
  accessors?: { count: number }[];
  meshes?: { primitives: { indices?: number; attributes: { POSITION?: number } }[] }[];
  nodes?: { mesh?: number; children?: number[]; extensions?: { EXT_mesh_gpu_instancing?: { attributes: object } } }[];
  scenes?: { nodes?: number[] }[];
  animations?: unknown;
}

/** Says what to do about it, unlike an error from the depths of the reader. */
class Refusal extends Error {}

const isInline = (uri: string) => /^(data|blob):/i.test(uri);

/** Dropped files have no folders, so only the last part of an address counts. */
const fileNameIn = (uri: string) =>
  uri.replace(/(%[\da-f]{2})+/gi, (escaped) => decodeURIComponent(escaped)).replace(/.*[/\\]/, "");

function checkSize({ accessors = [], meshes = [], nodes = [] }: Document): void {
  const countOf = (accessor = -1) => (accessor in accessors ? accessors[accessor].count : 0);
  const cornersByMesh = meshes.map(({ primitives }) =>
    primitives.reduce((sum, part) => sum + Math.max(countOf(part.indices), countOf(part.attributes.POSITION)), 0),
  );
  let corners = 0;
  for (const { mesh, extensions } of nodes) {
    const perCopy = Object.values(extensions?.EXT_mesh_gpu_instancing?.attributes ?? {}) as number[];
    if (mesh !== undefined) corners += cornersByMesh[mesh] * (countOf(perCopy[0]) || 1);
  }
  if (corners === 0) throw new Refusal("it has no meshes; export it again with its objects selected");
  const refuseOver = (count: number, limit: number, things: string, cure: string) => {
    const [has, takes] = [count, limit].map((number) => Math.ceil(number).toLocaleString("en-US"));
    if (count > limit) throw new Refusal(`it has ${has} ${things}, and the playground takes ${takes}; ${cure}`);
  };
  const longest = accessors.reduce((most, { count }) => Math.max(most, count), 0);
  refuseOver(Math.max(corners, longest) / 3, maxTriangles, "triangles", "decimate it, or export a part");
  refuseOver(nodes.length, maxNodes, "nodes", "join its objects");
}

/** The reader would never finish with a node that is its own ancestor. */
function checkTree({ nodes = [], scenes = [] }: Document): void {
  const children = nodes.flatMap((node) => node.children ?? []);
  const distinct = new Set(children);
  const isLooped = (root: number) => {
    const reached = new Set([root]);
    for (const node of reached) for (const child of nodes[node].children ?? []) reached.add(child);
    return [...reached].some((node) => nodes[node].children?.includes(root));
  };
  const roots = scenes.flatMap((scene) => scene.nodes ?? []);
  if (distinct.size < children.length || roots.some((root) => distinct.has(root) && isLooped(root))) {
    throw new Error("its nodes do not form a tree");
  }
}

function check(document: Document, has: (uri: string) => boolean): void {
  const packed = document.extensionsRequired?.find((name) => /draco|basisu/.test(name));
  if (packed) throw new Refusal(`it is compressed with ${packed}; export it again without compression`);
  for (const { uri } of document.buffers ?? []) {
    if (uri === undefined || isInline(uri) || has(uri)) continue;
    throw new Refusal(`its meshes are in ${fileNameIn(uri)}; drop the two together, or export a single .glb`);
  }
  checkSize(document);
  checkTree(document);
}

function plainTexture(): string {
  const canvas = element("canvas", { width: 1, height: 1 });
  canvas.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.of(170, 174, 180, 255), 1), 0, 0);
  return canvas.toDataURL();
}

/** The playground has its own light. */
function fitForScene(scene: Object3D): void {
  scene.traverse((node) => {
    if (node instanceof Light) node.layers.disableAll();
    else node.castShadow = node.receiveShadow = true;
  });
  scene.updateMatrixWorld(true);
}

export async function loadGltf(file: File, all: readonly File[]) {
  const fileAt = (uri: string) => all.find(({ name }) => name.toLowerCase() === fileNameIn(uri).toLowerCase());
  const missingTextures: string[] = [];
  const addresses: string[] = [];
  // Every request of the reader passes through here, and none leaves the page.
  const manager = new LoadingManager().setURLModifier((uri) => {
    if (isInline(uri)) return uri;
    const found = fileAt(uri);
    if (found) addresses.unshift(URL.createObjectURL(found));
    else missingTextures.push(fileNameIn(uri));
    return found ? addresses[0] : plainTexture();
  });
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    const document = parser.json as Document;
    check(document, (uri) => fileAt(uri) !== undefined);
    delete document.animations;
    return { name: "checks" };
  });

  try {
    const { scene } = await loader.parseAsync(await file.arrayBuffer(), "");
    fitForScene(scene);
    return { scene, missingTextures };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Error(`it is damaged, cut short or not glTF 2; export it again as a .glb (${messageOf(error)})`, {
      cause: error,
    });
  } finally {
    for (const address of addresses) URL.revokeObjectURL(address);
  }
}
