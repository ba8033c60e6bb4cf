import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CHECKOUT, PACKAGE } from '../expect.js';

/** What the shorter samples take from the first one, or from the reader's game. */
const GIVEN = `
  declare const World: typeof import('anyup').World;
  declare const world: import('anyup').World;
  declare const fox: import('anyup').Handle;
  declare const stage: import('anyup/three').Stage;
  declare const GLTFLoader: typeof import('three/addons/loaders/GLTFLoader.js').GLTFLoader;
  declare const pad: { x: number; y: number; a: boolean };
  declare function playThud(speed: unknown): void;`;

test("each of the manual's samples compiles", (context) => {
  // Inside the package, so that `anyup` names it.
  const folder = mkdtempSync(join(PACKAGE, '.samples-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const pages = [join(CHECKOUT, 'docs/web.md'), join(PACKAGE, 'README.md')];
  const text = pages.map((page) => readFileSync(page, 'utf8')).join('\n');
  const samples = [...text.matchAll(/```ts\n(.*?)```/gs)].map(([, code = '']) => code);
  assert.ok(samples.length > 0);
  writeFileSync(join(folder, 'given.d.ts'), GIVEN);
  samples.forEach((code, i) => writeFileSync(join(folder, `${i}.ts`), `${code}export {};\n`));
  const config = { extends: '../tsconfig.json', include: ['*.ts'] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  execFileSync(join(PACKAGE, 'node_modules/.bin/tsc'), ['-p', folder], { stdio: 'inherit' });
});
