import type { SettingInfo, SettingValue } from 'anyup';
import { element, select } from '../ui/dom.js';
import { parse, type Dial } from './tuning.js';

/** One setting in the panel. */
export interface Row {
  element: HTMLElement;
  show(value: SettingValue, isChanged: boolean): void;
}

type Editor = { elements: HTMLElement[]; show(value: SettingValue): void };
type OnChange = (value: SettingValue) => void;

/** A slider reaches this many times as far as the value that the game began with. */
const SLIDER_REACH = 3;

const words = (name: string) =>
  name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^grass (?!reach)/, '');

export function row(dial: Dial, onChange: OnChange): Row {
  const { info } = dial;
  const editor = editorOf(dial, onChange);
  const name = element('span', {}, words(info.name), element('small', {}, info.unit));
  for (const control of editor.elements) control.ariaLabel = words(info.name);
  const line = element(
    'div',
    { className: 'dial' },
    name,
    ...editor.elements,
    element('p', {}, info.help.replaceAll('`', '')),
  );
  line.dataset.setting = dial.id;
  return {
    element: line,
    show(value, isChanged) {
      editor.show(value);
      line.classList.toggle('changed', isChanged);
    },
  };
}

function editorOf({ info, start }: Dial, onChange: OnChange): Editor {
  if (info.kind === 'boolean') {
    const box = element('input', { type: 'checkbox', onchange: () => onChange(box.checked) });
    return { elements: [box], show: (value) => (box.checked = value === true) };
  }
  if (info.kind === 'choice') {
    const list = select(
      Object.fromEntries(info.choices.map((word) => [word, words(word)])),
      String(start),
      onChange,
    );
    return { elements: [list], show: (value) => (list.value = String(value)) };
  }
  const text = element('input', {
    type: 'text',
    placeholder: 'none',
    onchange: () => onChange(parse(text.value)),
  });
  const slider =
    info.kind === 'number' || info.kind === 'integer' ? sliderOf(info, start, onChange) : undefined;
  text.classList.toggle('wide', !slider);
  return {
    elements: slider ? [slider, text] : [text],
    show(value) {
      text.value = Array.isArray(value) ? value.join(', ') : String(value ?? '');
      if (slider) slider.valueAsNumber = Number(value);
    },
  };
}

function sliderOf(
  { min, max, kind }: SettingInfo,
  start: SettingValue,
  onChange: OnChange,
): HTMLInputElement {
  const typical = typeof start === 'number' && start > 0 ? start : Math.min(max, 30);
  const most = Math.min(max, Math.max(SLIDER_REACH * typical, kind === 'integer' ? 5 : 1));
  const step = kind === 'integer' ? 1 : 10 ** Math.floor(Math.log10(most / 100));
  const least = Math.ceil(Math.max(min, -most) / step) * step;
  const range = { min: least.toPrecision(6), max: String(most), step: step.toPrecision(1) };
  const slider = element('input', {
    type: 'range',
    ...range,
    oninput: () => onChange(slider.valueAsNumber),
  });
  return slider;
}
