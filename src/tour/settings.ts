import { badParameter, parseSpeed } from '../board/scene.ts';
import { parseTheme, type ThemeName } from '../board/themes.ts';

export const MAX_TEXT = 200;

/** What an address says of the whole visit, and not only of its first field. */
export interface Settings {
  readonly speed?: number;
  readonly theme?: ThemeName;
  /** The words with which the tour begins. */
  readonly text?: string;
  readonly kiosk?: boolean;
}

export function settingsOf(query: URLSearchParams): Settings {
  const [speed, theme, text, kiosk] = ['speed', 'theme', 'text', 'kiosk'].map((name) => query.get(name) ?? undefined);
  if (text !== undefined && !isWords(text)) throw badParameter('text', text, `1 to ${MAX_TEXT} characters`);
  return {
    speed: speed === undefined ? undefined : parseSpeed(speed),
    theme: theme === undefined ? undefined : parseTheme(theme),
    text,
    kiosk: kiosk !== undefined && kiosk !== '0' && kiosk !== 'false',
  };
}

export function isWords(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== '' && value.length <= MAX_TEXT;
}
