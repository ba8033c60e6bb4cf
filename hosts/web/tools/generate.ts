// Writes the types of the settings, from the module in dist.

import { readFile, writeFile } from 'node:fs/promises';
import { setModuleLoader } from '../src/bridge/parts.js';
import { World } from '../src/world/world.js';
import { settingTypes } from './settings.js';

setModuleLoader(() => readFile(new URL('../dist/anyup.wasm', import.meta.url)));
const world = await World.create();
await writeFile(
  new URL('../src/settings.generated.ts', import.meta.url),
  settingTypes(world.settings()),
);
