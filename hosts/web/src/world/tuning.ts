import type { Handle, SettingValue } from '../geometry.js';
import type { SettingName, Settings } from '../settings.generated.js';
import { readGroup, type SettingGroup } from './setting-groups.js';
import { Things } from './things.js';

/** Listing, reading and changing settings. */
export class Tuning extends Things {
  #groups: SettingGroup[] | undefined;

  /** The groups of settings that a thing has now or, with no thing, every group. */
  settings(thing?: Handle): SettingGroup[] {
    this.#groups ??= this.args().call('setting_groups').list(readGroup);
    if (thing === undefined) return this.#groups;
    const names = this.args().handle(thing).call('groups_of').texts();
    return this.#groups.filter((group) => names.includes(group.name));
  }

  /** The value of one setting. */
  get(thing: Handle, name: SettingName | (string & {})): SettingValue {
    return this.args().handle(thing).word(name).call('get').value();
  }

  /** Changes some settings at once, and checks them only together. A preset resets its whole group. */
  set(thing: Handle, settings: Settings): void {
    this.args().handle(thing).options(settings).call('set');
  }
}
