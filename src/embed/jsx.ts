import type { Point } from '../life/rect.ts';

// Types alone. A project that has neither React nor Preact passes over what is said of them.

export interface BitGliderEvents {
  /** A new field is on show, and is the element's `life`. */
  ready: Event;
  /** The field has reached another generation. At speed, not every one is announced. */
  generation: CustomEvent<{ readonly generation: number }>;
  /** A cell was clicked or tapped. */
  cell: CustomEvent<Point>;
  /** It cannot show what it was given. */
  error: ErrorEvent;
}

interface Attributes {
  src?: string;
  scene?: 'classic' | 'soup' | 'learn';
  size?: string;
  rule?: string;
  seed?: number | string;
  speed?: number | string;
  theme?: 'classic' | 'paper' | 'ember' | 'aurora' | 'orchid' | 'ink';
  autoplay?: boolean;
  controls?: boolean;
  drawable?: boolean;
  pannable?: boolean;
}

/** Both libraries take the name of a custom event as it is written. */
type Listeners = {
  [Name in keyof BitGliderEvents as `on${Name}`]?: (
    event: BitGliderEvents[Name] & { readonly currentTarget: HTMLElementTagNameMap['bit-glider'] },
  ) => unknown;
};

type Reference<Target> = ((element: Target | null) => void) | { current: Target | null } | null;

/** What a library allows on any element, with what this one adds. */
type Properties<Common> = Omit<Common, 'ref'> &
  Attributes &
  Listeners & { ref?: Reference<HTMLElementTagNameMap['bit-glider']> };

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'bit-glider': Properties<this['span' & keyof this]>;
    }
  }
}

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements {
      'bit-glider': Properties<this['span' & keyof this]>;
    }
  }
}
