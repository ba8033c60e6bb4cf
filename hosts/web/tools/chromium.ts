import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';

/** Ends a wait that would never end, in milliseconds. No machine is expected to come near it. */
const HUNG = 600_000;

const FLAGS = [
  // Left to find out that there is no GPU, Chromium takes WebGL away from pages that have begun.
  '--disable-gpu',
  '--enable-unsafe-swiftshader',
  // On a busy machine, drawing in software is slow enough to be taken for a hang.
  '--disable-gpu-watchdog',
];

/** The system's Chromium, or the one that `CHROMIUM` names. It draws in software. */
export function launch(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium';
  return chromium.launch({ executablePath, args: FLAGS, timeout: HUNG });
}

/** A page that is given as long as it needs. */
export async function newPage(browser: Browser, options?: BrowserContextOptions): Promise<Page> {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(HUNG);
  return page;
}
