import type { Results } from '../bridge/results.js';
import type { Handle } from '../geometry.js';

/** One ship's place in the race. Times are in seconds from the start signal. */
export interface Standing {
  racer: Handle;
  /** 1 for the leader. */
  rank: number;
  /** The lap that it is on, from 1. */
  lap: number;
  lapsDone: number;
  respawns: number;
  /** How far it is along the route from the starting line, in metres over all laps. */
  progress: number;
  /** How far it is to the right of the route, in metres. */
  offset: number;
  wrongWay: boolean;
  retired: boolean;
  /** When its present lap began. */
  lapStart: number;
  lastLap: number | undefined;
  bestLap: number | undefined;
  finishTime: number | undefined;
}

export function readStanding(results: Results): Standing {
  return {
    racer: results.handle(),
    rank: results.number(),
    lap: results.number(),
    lapsDone: results.number(),
    respawns: results.number(),
    progress: results.number(),
    offset: results.number(),
    wrongWay: results.flag(),
    retired: results.flag(),
    lapStart: results.number(),
    lastLap: results.maybeNumber(),
    bestLap: results.maybeNumber(),
    finishTime: results.maybeNumber(),
  };
}
