import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';

export const PACKAGE = fileURLToPath(new URL('..', import.meta.url));
export const CHECKOUT = join(PACKAGE, '../..');
export const MODELS = join(CHECKOUT, 'crates/anyup_scene/tests/model');
export const HALO = join(CHECKOUT, 'examples/blender/halo.glb');

export function near(found: unknown, expected: number | number[], tolerance = 1e-3): void {
  const [actual, wanted] = [
    typeof found === 'number' ? [found] : Array.from(found as number[]),
    [expected].flat(),
  ];
  const isNear =
    actual.length === wanted.length &&
    wanted.every((it, i) => Math.abs(it - (actual[i] ?? NaN)) <= tolerance);
  assert.ok(isNear, `${actual.join(', ')} is not within ${tolerance} of ${wanted.join(', ')}`);
}

/** A folder outside the checkout, which lasts as long as the test. */
export function scratchFolder(context: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), 'anyup-'));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** What the native command, which `ANYUP` names, gives for a scene file. */
export function nativeHash(scene: string): string | undefined {
  const summary = execFileSync(process.env.ANYUP ?? 'anyup', ['sim', scene], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  return /^state hash: (\w+)$/m.exec(summary)?.[1];
}
