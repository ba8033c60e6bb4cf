// Runs a scene file in Node, and prints its hash as `anyup sim` does.

import { AnyupError, World } from 'anyup';

try {
  const { world, level } = await World.open(process.argv[2] ?? '');
  for (let tick = 0; tick < level.ticks; tick++) world.step();
  console.log(`state hash: ${world.hash()}`);
} catch (error) {
  if (!(error instanceof AnyupError)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 2;
}
