// Draws the level with WebGL, seen without perspective from any side.
"use strict";
const drawing = JSON.parse(document.getElementById("drawing").textContent);
const [main, canvas] = [document.querySelector("main"), document.querySelector("canvas")];
const items = [...document.querySelectorAll("li")];
const gl = canvas.getContext("webgl2");
if (!gl) document.querySelector("footer").textContent = "The level cannot be drawn without WebGL 2.";

const add = (a, b, times = 1) => a.map((it, axis) => it + b[axis] * times);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const unit = (a) => a.map((it) => it / Math.hypot(...a));
const floats = (text) => new Float32Array(Uint8Array.from(atob(text), (it) => it.charCodeAt(0)).buffer);

const VERTEX = `#version 300 es
uniform mat3 axes;
uniform vec3 center, scale;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float width;
out vec3 seen, tilt;
out vec2 corner;
void main() {
  // A patch is a square round its position, drawn a little nearer than the ground under it.
  corner = width > 0.0 ? vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0 : vec2(0);
  vec3 east = width > 0.0 ? normalize(cross(normal, abs(normal.x) < 0.6 ? vec3(1, 0, 0) : vec3(0, 1, 0))) : vec3(0);
  seen = (position - center + min(width, 0.15 + 0.85 * width) * (corner.x * east + corner.y * cross(normal, east))) * axes;
  tilt = normal * axes;
  gl_Position = vec4((seen + vec3(0, 0, 0.5 * width)) * scale, 1);
  gl_PointSize = 9.0;
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform vec4 color;
uniform bool isLit;
uniform vec4 roof;
in vec3 seen, tilt;
in vec2 corner;
out vec4 result;
void main() {
  vec3 face = cross(dFdx(seen), dFdy(seen));
  if (length(corner) > 1.0 || (isLit && dot(seen, roof.xyz) > roof.w)) discard;
  vec3 normal = normalize(length(tilt) > 0.5 ? tilt : face);
  float light = isLit ? 0.4 + 0.65 * max(dot(normal, normalize(vec3(-0.45, 0.65, 0.6))), 0.0) : 1.0;
  result = vec4(color.rgb * light, 1) * color.a;
}`;

function link() {
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  return (name) => gl.getUniformLocation(program, name);
}

// Uploads points, or patches of seven numbers each, and returns a function that draws them.
function shape(numbers, mode, arePatches = false) {
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
  (arePatches ? [3, 3, 1] : [3]).forEach((size, slot) => {
    gl.enableVertexAttribArray(slot);
    gl.vertexAttribPointer(slot, size, gl.FLOAT, false, arePatches ? 28 : 0, 12 * slot);
    gl.vertexAttribDivisor(slot, arePatches ? 1 : 0);
  });
  return (color, isLit) => {
    gl.uniform4fv(uniform("color"), color);
    gl.uniform1i(uniform("isLit"), isLit);
    gl.bindVertexArray(array);
    if (arePatches) gl.drawArraysInstanced(mode, 0, 4, numbers.length / 7);
    else gl.drawArrays(mode, 0, numbers.length / 3);
  };
}

const uniform = link();
const [triangles, routePoints] = [floats(drawing.triangles), floats(drawing.route)];
const level = shape(triangles, gl.TRIANGLES);
const patches = shape(floats(drawing.patches), gl.TRIANGLE_STRIP, true);
const [route, starts] = [shape(routePoints, gl.LINE_STRIP), shape(floats(drawing.starts), gl.POINTS)];
const trails = drawing.findings.map((finding) => shape(floats(finding.trail), gl.LINE_STRIP));
const marks = items.map((item, index) => {
  const mark = Object.assign(document.createElement("button"), { className: "mark", textContent: index + 1 });
  mark.title = item.querySelector("h3").textContent;
  mark.onclick = item.onclick = () => choose(index);
  item.onkeydown = (event) => event.key === "Enter" && choose(index);
  return main.appendChild(mark);
});

// `half` is half the height of the view, in metres.
const view = { center: [0, 0, 0], up: drawing.up, yaw: 0.5, pitch: 0.95, half: 10, depth: 10 };

// The level's lowest and highest point, between which the slider cuts it.
const [slider, heights] = [document.getElementById("cut"), [Infinity, -Infinity]];
for (let at = 0; at < triangles.length; at += 3) {
  const height = dot(drawing.up, triangles.subarray(at, at + 3));
  [heights[0], heights[1]] = [Math.min(heights[0], height), Math.max(heights[1], height)];
}

// The directions to the right, up the screen and toward the eye.
function axes() {
  const east = unit(cross(view.up, Math.abs(view.up[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));
  const right = add(add([0, 0, 0], east, Math.cos(view.yaw)), cross(view.up, east), Math.sin(view.yaw));
  const back = add(add([0, 0, 0], cross(right, view.up), Math.cos(view.pitch)), view.up, Math.sin(view.pitch));
  return [right, cross(back, right), back];
}

function showWhole() {
  Object.assign(view, { up: drawing.up, yaw: 0.5, pitch: 0.95 });
  const [ways, low, high] = [axes(), Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  for (const points of [triangles, routePoints, drawing.findings.flatMap((it) => it.position)]) {
    for (let at = 0; at < points.length; at += 3) {
      ways.forEach((way, axis) => {
        const along = dot(way, [points[at], points[at + 1], points[at + 2]]);
        [low[axis], high[axis]] = [Math.min(low[axis], along), Math.max(high[axis], along)];
      });
    }
  }
  if (low[0] <= high[0]) {
    const size = add(high, low, -1);
    view.center = ways.reduce((sum, way, axis) => add(sum, way, low[axis] + size[axis] / 2), [0, 0, 0]);
    view.half = 0.64 * Math.max(size[1], (size[0] * main.clientHeight) / main.clientWidth, 1);
    view.depth = 2 * Math.hypot(...size) + 10;
  }
  choose(-1);
}

function choose(chosen) {
  [items, marks].forEach((all) => all.forEach((it, index) => it.classList.toggle("chosen", index === chosen)));
  const finding = drawing.findings[chosen];
  if (finding) {
    Object.assign(view, { center: finding.position, up: finding.up ?? view.up, half: Math.min(view.half, 25) });
    items[chosen].scrollIntoView({ block: "nearest" });
  }
  draw();
}

function draw() {
  const [width, height, ways] = [main.clientWidth, main.clientHeight, axes()];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  gl.viewport(0, 0, canvas.width, canvas.height);
  gl.uniformMatrix3fv(uniform("axes"), false, ways.flat());
  gl.uniform3fv(uniform("center"), view.center);
  gl.uniform3f(uniform("scale"), height / width / view.half, 1 / view.half, -1 / view.depth);
  const share = slider.value / slider.max;
  const roof = share < 1 ? heights[0] + share * (heights[1] - heights[0]) - dot(drawing.up, view.center) : 1e30;
  gl.uniform4f(uniform("roof"), ...ways.map((way) => dot(way, drawing.up)), roof);
  gl.depthMask(true);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  [gl.DEPTH_TEST, gl.CULL_FACE, gl.BLEND].forEach((it) => gl.enable(it));
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.cullFace(gl.BACK);
  level([0.7, 0.72, 0.76, 1], true);
  patches([0.32, 0.78, 0.55, 1], true);
  // Backs are faint, so that a roof does not hide the room under it.
  gl.depthMask(false);
  gl.cullFace(gl.FRONT);
  level([0.7, 0.72, 0.76, 0.15], true);
  gl.disable(gl.DEPTH_TEST);
  [route, starts].forEach((it) => it([0.3, 0.65, 1, 1], false));
  trails.forEach((trail) => trail([1, 0.8, 0.2, 1], false));
  marks.forEach((mark, index) => {
    const offset = add(drawing.findings[index].position, view.center, -1);
    const [x, y] = ways.map((way) => (dot(way, offset) * height) / 2 / view.half);
    Object.assign(mark.style, { left: `${width / 2 + x}px`, top: `${height / 2 - y}px` });
  });
}

canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
canvas.oncontextmenu = (event) => event.preventDefault();
canvas.onpointermove = ({ buttons, shiftKey, movementX, movementY }) => {
  if (!buttons) return;
  if (shiftKey || buttons > 1) {
    const [[right, up], metres] = [axes(), (2 * view.half) / main.clientHeight];
    view.center = add(add(view.center, right, -movementX * metres), up, movementY * metres);
  } else {
    [view.yaw, view.pitch] = [view.yaw - movementX / 150, view.pitch + movementY / 150];
  }
  draw();
};
main.onwheel = (event) => {
  event.preventDefault();
  view.half *= 1.2 ** Math.sign(event.deltaY);
  draw();
};
document.getElementById("whole").onclick = showWhole;
slider.oninput = draw;
addEventListener("resize", draw);
showWhole();
