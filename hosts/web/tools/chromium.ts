import { chromium, type Browser } from 'playwright-core';

/** The system's Chromium, or the one that `CHROMIUM` names. With no GPU, it draws in software. */
export function launch(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium';
  return chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
}
