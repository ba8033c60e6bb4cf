/** Gives one of Node's own modules, in a way that bundlers leave alone. Elsewhere it is undefined. */
export const nodeModule: NodeJS.Process['getBuiltinModule'] | undefined = (
  globalThis as { process?: Partial<NodeJS.Process> }
).process?.getBuiltinModule;
