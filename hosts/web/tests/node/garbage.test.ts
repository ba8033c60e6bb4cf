import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { onFloor } from './worlds.js';

/**
 * The bytes that a call of `work` allocates, once the compiler has seen it. `npm test` keeps the
 * compiler on this thread, so that it has done so however busy the machine is.
 */
function garbageOf(work: () => void): number {
  const rounds = Array.from({ length: 30 }, () => {
    const profiler = new GCProfiler();
    profiler.start();
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < 500; i++) work();
    const after = getHeapStatistics().used_heap_size;
    return profiler.stop().statistics.length > 0 ? Infinity : (after - before) / 500;
  });
  return Math.min(...rounds);
}

test('reading the poses of a hundred movers makes no garbage', async () => {
  const { world } = await onFloor();
  const movers = Array.from({ length: 100 }, (_, i) =>
    world.addWalker({ position: [i - 50.3, 0.1, 5] }),
  );
  const poses = new Float32Array(7 * movers.length);
  world.step();
  const bytes = garbageOf(() => world.poses(movers, 0.5, poses));
  assert.ok(bytes < 8, `a call allocates ${bytes} bytes`);
});
