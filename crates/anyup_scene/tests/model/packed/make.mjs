// Writes the files in this folder with the reference encoders:
//   npm install gltfpack@1.3 draco3dgltf @gltf-transform/core @gltf-transform/extensions
//   node make.mjs
// Each is the same ring round Y: 5 m to the middle of a tube of 2 m, 24 by 16 facets.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { Document, NodeIO } from "@gltf-transform/core";
import { KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";

const [round, across] = [24, 16];
const [positions, normals, colors, indices] = [[], [], [], []];
const vertex = (i, j) => (i % round) * across + (j % across);
for (let i = 0; i < round; i++) {
  for (let j = 0; j < across; j++) {
    const [a, b] = [(2 * Math.PI * i) / round, (2 * Math.PI * j) / across];
    const normal = [Math.cos(a) * Math.cos(b), Math.sin(b), Math.sin(a) * Math.cos(b)];
    positions.push(5 * Math.cos(a) + 2 * normal[0], 2 * normal[1], 5 * Math.sin(a) + 2 * normal[2]);
    normals.push(...normal);
    colors.push(...normal.map((part) => (part + 1) / 2));
    indices.push(vertex(i, j), vertex(i, j + 1), vertex(i + 1, j + 1));
    indices.push(vertex(i, j), vertex(i + 1, j + 1), vertex(i + 1, j));
  }
}

const document = new Document();
const buffer = document.createBuffer();
const list = (type, array) => document.createAccessor("", buffer).setType(type).setArray(array);
const primitive = document
  .createPrimitive()
  .setAttribute("POSITION", list("VEC3", new Float32Array(positions)))
  .setAttribute("NORMAL", list("VEC3", new Float32Array(normals)))
  .setAttribute("COLOR_0", list("VEC3", new Float32Array(colors)))
  .setIndices(list("SCALAR", new Uint16Array(indices)));
const ring = document.createNode("Ring").setMesh(document.createMesh().addPrimitive(primitive));
document.createScene().addChild(ring);

const io = new NodeIO()
  .registerExtensions([KHRDracoMeshCompression])
  .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule() });
await io.write("plain.glb", document);
const packings = { quantised: [], meshopt_0: ["-cc"], meshopt_1: ["-cz"], meshopt_float: ["-cz", "-vpf"] };
for (const [name, flags] of Object.entries(packings)) {
  execFileSync("npx", ["gltfpack", "-i", "plain.glb", "-o", `${name}.glb`, ...flags]);
}
rmSync("plain.glb");

const packing = document.createExtension(KHRDracoMeshCompression).setRequired(true);
for (const [name, method] of Object.entries({ draco_sequential: 0, draco_edgebreaker: 1 })) {
  packing.setEncoderOptions({ method, encodeSpeed: 0, decodeSpeed: 0 });
  await io.write(`${name}.glb`, document);
}
