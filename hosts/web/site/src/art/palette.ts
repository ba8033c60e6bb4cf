export const FOX = '#ff7f2a';
export const CREAM = '#fff4e0';
export const INK = '#2a1f3d';
export const GOLD = '#ffd042';
export const TEAL = '#2fe0d8';
export const ROSE = '#ff5f8f';
export const VIOLET = '#a888ff';
export const BARK = '#7a4e3c';
