import type { Handle, World, WorldEvent } from 'anyup';
import { clock, type Hud } from '../ui/hud.js';

const ORDINALS: Record<string, string | undefined> = { one: 'st', two: 'nd', few: 'rd' };
const rules = new Intl.PluralRules('en', { type: 'ordinal' });
const ordinal = (rank: number) => `${rank}${ORDINALS[rules.select(rank)] ?? 'th'}`;

/** Shows the countdown, laps, places and results of a race. */
export class RaceBoard {
  #notice = { text: '', until: 0 };

  constructor(
    readonly world: World,
    readonly race: Handle,
    readonly player: Handle,
    readonly hud: Hud,
    readonly restart: () => void,
  ) {}

  get isFinished(): boolean {
    return this.world.standing(this.player)?.finishTime !== undefined;
  }

  /** Call it with each event of the player's. */
  react({ type, amount }: WorldEvent): void {
    const { world, player } = this;
    if (type === 'lap') this.#notice = { text: `Lap ${clock(amount)}`, until: world.seconds + 2 };
    if (type !== 'finished') return;
    world.setDriver(player);
    const rank = world.standing(player)?.rank ?? 0;
    const lines = world
      .standings()
      .slice(0, Math.max(rank, 3))
      .map(
        ({ rank, racer, finishTime }) =>
          `${ordinal(rank)}  ${world.name(racer)}${finishTime === undefined ? '' : `  ${clock(finishTime)}`}`,
      );
    this.hud.finish(rank === 1 ? 'You win!' : `${ordinal(rank)} place`, lines, this.restart);
  }

  show(): void {
    const { world, hud } = this;
    const [race, standings] = [world.race(), world.standings()];
    const own = standings.find(({ racer }) => racer === this.player);
    if (!race || !own) return;
    const laps = Number(world.get(this.race, 'laps'));
    hud.show({
      Place: `${own.rank}/${standings.length}`,
      Lap: laps > 0 ? `${own.lap}/${laps}` : `${own.lap}`,
      Time: clock(own.finishTime ?? Math.max(race.time, 0)),
    });
    if (race.time < 1) hud.announce(race.time < 0 ? `${Math.ceil(-race.time)}` : 'Go!');
    else if (own.wrongWay) hud.announce('Wrong way');
    else
      hud.announce(world.seconds < this.#notice.until && !this.isFinished ? this.#notice.text : '');
  }
}
