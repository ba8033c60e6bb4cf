export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** A new element. A string among its `children` becomes text, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A list to choose from, with a label for each value. */
export function select<Value extends string>(
  labels: Record<Value, string>,
  value: Value,
  onChange: (value: Value) => void,
): HTMLSelectElement {
  const options = Object.entries<string>(labels).map(([value, label]) =>
    element('option', { value }, label),
  );
  const list = element('select', { onchange: () => onChange(list.value as Value) }, ...options);
  list.value = value;
  return list;
}

export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}
