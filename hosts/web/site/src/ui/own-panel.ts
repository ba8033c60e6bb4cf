import { GRAVITIES, type OwnLevel } from '../games/own-level.js';
import { byId, element, select } from './dom.js';
import { toast } from './toast.js';

/** Calls `open` with the files that are picked, or dropped anywhere on the page. */
export function listenForFiles(open: (files: File[]) => void): void {
  const picker = byId('picker') as HTMLInputElement;
  const take = (files: FileList | null | undefined) => {
    if (files?.length) open([...files]);
  };
  byId('pick').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    take(picker.files);
    picker.value = '';
  });
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      byId('drop').hidden = type !== 'dragover';
      if (type === 'drop') take(event.dataTransfer.files);
    });
  }
}

/** Shows how a visitor's level is being played, and lets them choose otherwise. */
export function showOwnPanel(level: OwnLevel | undefined, play: (level: OwnLevel) => void): void {
  const panel = byId('own');
  panel.hidden = !level;
  if (!level) return;
  const scale = element('input', {
    type: 'text',
    inputMode: 'decimal',
    value: String(level.scale),
    size: 5,
  });
  scale.onchange = () => {
    const typed = Number(scale.value.replace(',', '.'));
    if (typed > 0 && Number.isFinite(typed)) play({ ...level, scale: typed });
    else toast('The scale must be a number above 0.', 'error');
  };
  panel.replaceChildren(
    element('summary', {}, level.name),
    element(
      'label',
      {},
      'Play',
      select({ walk: 'On foot', race: 'In a ship' }, level.mode, (mode) =>
        play({ ...level, mode }),
      ),
    ),
    element(
      'label',
      {},
      'Gravity',
      select(GRAVITIES, level.gravity, (gravity) => play({ ...level, gravity })),
    ),
    element('label', {}, 'Scale', scale),
  );
}
