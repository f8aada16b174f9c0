import type { VNode } from 'preact';
import { THEME_NAMES, THEMES } from '../../../board/themes.ts';
import { CommandGroup } from '../command-button.tsx';
import { commandsIn, GROUPS } from '../commands.ts';
import type { DialogProps } from './form.tsx';

const css = (colour: number): string => `#${colour.toString(16).padStart(6, '0')}`;

/** Every command that can be used now, which on a phone is the way to most of them. */
export function MenuDialog({ studio, close }: DialogProps): VNode {
  const { theme } = studio.session;
  return (
    <>
      {GROUPS.map((group) => {
        const usable = commandsIn(group).filter(
          ([name, { enabled }]) => name !== 'menu' && enabled?.(studio) !== false,
        );
        return (
          <section key={group}>
            <h3>{group}</h3>
            <CommandGroup
              studio={studio}
              class="tiles"
              look="labelled"
              label={group}
              names={usable.map(([name]) => name)}
              onPress={close}
            />
          </section>
        );
      })}
      <section>
        <h3>Theme</h3>
        <fieldset class="group tiles" aria-label="Theme">
          {THEME_NAMES.map((name) => {
            const { palette, trails } = THEMES[name];
            const { dead, fresh } = palette;
            const glow = trails ? palette.glow : dead;
            return (
              <button
                type="button"
                key={name}
                class="theme"
                aria-pressed={theme.value === name}
                onClick={() => (theme.value = name)}
              >
                <i style={{ background: `radial-gradient(${css(fresh)} 25%, ${css(glow)} 30%, ${css(dead)} 70%)` }} />
                {name}
              </button>
            );
          })}
        </fieldset>
      </section>
    </>
  );
}
