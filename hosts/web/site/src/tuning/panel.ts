import { DETAILS, type AutoDetail } from '../render/detail.js';
import { byId, element, select } from '../ui/dom.js';
import { toast, toastError } from '../ui/toast.js';
import { row } from './row.js';
import type { Tuning } from './tuning.js';

/** The tuning panel, which is made from the settings that the world lists. */
export class Panel {
  #tuning: Tuning | undefined;
  #refresh = () => {};

  /** `onChange` is called after each change, and gives the link that holds it. */
  constructor(
    autoDetail: AutoDetail,
    readonly onChange: () => string,
  ) {
    const toggle = () => {
      byId('panel').hidden = !byId('panel').hidden;
      byId('tune').ariaExpanded = String(!byId('panel').hidden);
    };
    byId('tune').onclick = byId('close').onclick = toggle;
    byId('copy-code').onclick = () => void copy(this.#tuning?.code(), 'the code');
    byId('copy-scene').onclick = () => void copy(this.#tuning?.sceneText(), 'the scene file');
    byId('copy-link').onclick = () => void copy(onChange(), 'the link');
    byId('untune').onclick = () => this.#change(() => this.#tuning?.reset());
    const details = {
      auto: 'automatic',
      ...Object.fromEntries(DETAILS.map(({ name }) => [name, name])),
    };
    byId('detail').append(
      select<string>(
        details,
        'auto',
        (chosen) => (autoDetail.chosen = DETAILS.find(({ name }) => name === chosen)),
      ),
    );
  }

  show(tuning: Tuning): void {
    this.#tuning = tuning;
    const rows = tuning.dials.map((dial) => ({
      dial,
      ...row(dial, (value) => this.#change(() => tuning.set([[dial, value]]))),
    }));
    const sections = tuning.game.tunables.map((tunable, index) => {
      const own = rows.filter(({ dial }) => dial.tunable === tunable).map((it) => it.element);
      return element(
        'details',
        { open: index === 0 },
        element('summary', {}, tunable.title),
        ...own,
      );
    });
    byId('dials').replaceChildren(...sections);
    byId('copied').hidden = true;
    this.#refresh = () => {
      for (const it of rows) it.show(tuning.get(it.dial), tuning.isChanged(it.dial));
    };
    this.#refresh();
  }

  #change(change: () => void): void {
    try {
      change();
    } catch (error) {
      toastError(error);
    }
    this.#refresh();
    this.onChange();
  }
}

/** Copies `text`, and shows it too, since a page that is not served securely has no clipboard. */
async function copy(text = '', what: string): Promise<void> {
  const box = byId('copied') as HTMLTextAreaElement;
  box.hidden = false;
  box.value = text;
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied ${what}.`);
  } catch {
    box.select();
    toast(`Copy ${what} from the box.`);
  }
}
