type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

const BY_POSITION: Record<string, [plain: string, shifted: string]> = {
  BracketLeft: ['[', '{'],
  BracketRight: [']', '}'],
  Comma: [',', '<'],
  Period: ['.', '>'],
};

/** A key press as the table of commands spells it. Where a layout is not Latin, the key's position stands in. */
export function chordOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyPress): string {
  const isAscii = /^[ -~]+$/.test(key);
  const latin = isAscii ? key : (BY_POSITION[code]?.[shiftKey ? 1 : 0] ?? code.replace(/^Key/, ''));
  const name = latin === ' ' ? 'Space' : latin.length === 1 ? latin.toUpperCase() : latin;
  const hasMod = ctrlKey || metaKey;
  // On any other key, Shift has already made another character of it, or is left to the command.
  const showsShift = shiftKey && (hasMod || name === 'Space' || name === 'Tab');
  return `${hasMod ? 'Mod+' : ''}${showsShift ? 'Shift+' : ''}${name}`;
}

export function showChord(chord: string): string {
  // A Mac keeps Cmd with Space for itself, and Ctrl serves there too.
  return chord
    .replace('Mod+', /Mac|iP/.test(navigator.platform) && chord !== 'Mod+Space' ? '⌘' : 'Ctrl+')
    .replace('Escape', 'Esc');
}
