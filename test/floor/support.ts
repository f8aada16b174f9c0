import { createRequire } from 'node:module';

/** MDN's table of what each browser has. */
export const table = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** The oldest Safari that Bitglider runs in. Every other browser with WebGL2 is kept more up to date. */
export const FLOOR = 16.4;

/**
 * Whether that Safari lacks a feature of the table. A style may have a prefix, which the build adds, and may be
 * missing on a tablet, which has no use for such things as cursors.
 */
export function isLacking(feature, { isStyle = false } = {}) {
  const support = feature?.__compat?.support;
  const isIn = (browser: string) =>
    [support[browser]]
      .flat()
      .some(
        ({ version_added, version_removed, flags, prefix, alternative_name }) =>
          !flags &&
          (isStyle || !(prefix || alternative_name)) &&
          versionOf(version_added) <= FLOOR &&
          !(versionOf(version_removed) <= FLOOR),
      );
  return support !== undefined && !(isIn('safari') && (isStyle || isIn('safari_ios')));
}

function versionOf(text: string | false | undefined) {
  return Number.parseFloat(String(text).replace('≤', ''));
}

/** Every global, static member and prototype member that it lacks, as paths from the global object. */
export function lackingPaths() {
  const owners = [...Object.entries(table.api), ...Object.entries(table.javascript.builtins)];
  return owners.flatMap(([owner, members]) => {
    if (isLacking(members)) return [[owner]];
    return Object.keys(members)
      .filter((member) => member !== owner && isLacking(members[member]))
      .map((member) => member.replace(/_static$/, ''))
      .flatMap((member) =>
        owner === 'Window'
          ? [[member]]
          : [
              [owner, member],
              [owner, 'prototype', member],
            ],
      );
  });
}
