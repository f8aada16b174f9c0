import type { Life } from '../api/life.ts';
import { PARAMETERS } from '../board/scene.ts';
import { prefersStillness } from '../board/stillness.ts';
import styles from './element.css?inline';
import type { BitGliderEvents } from './jsx.ts';
import { Player } from './player.ts';

declare global {
  interface HTMLElementTagNameMap {
    'bit-glider': BitGliderElement;
  }
}

export interface BitGliderEventMap extends HTMLElementEventMap, BitGliderEvents {}

// On a server there is no HTMLElement, and importing this must do no harm.
const Base = globalThis.HTMLElement ?? Object;

/** Those that change how a field is shown or used, and so need no new one. */
const STYLING = ['theme', 'drawable', 'pannable'];

export interface BitGliderElement {
  addEventListener<Name extends keyof BitGliderEventMap>(
    name: Name,
    listener: (this: BitGliderElement, event: BitGliderEventMap[Name]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    name: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Name extends keyof BitGliderEventMap>(
    name: Name,
    listener: (this: BitGliderElement, event: BitGliderEventMap[Name]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(
    name: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | EventListenerOptions,
  ): void;
}

/** `<bit-glider>`: a live Life in any page. It emits `error`, an ErrorEvent, when it cannot show what it was given. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the interface only narrows methods that the class inherits.
export class BitGliderElement extends Base {
  static readonly observedAttributes: readonly string[] = [...PARAMETERS, 'src', ...STYLING, 'autoplay'];

  #player: Player | undefined;
  #paused = true;
  #needsLoad = false;
  readonly #root = this.attachShadow({ mode: 'open' });
  readonly #message = document.createElement('p');
  readonly #toggle = button('Play', () => (this.paused ? this.play() : this.pause()));

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    const controls = document.createElement('nav');
    const step = (): void => {
      this.pause();
      this.#player?.use((run) => run.step(1));
    };
    controls.role = 'group';
    controls.append(
      this.#toggle,
      button('Step', step),
      button('Reset', () => this.#player?.use((run) => run.reset())),
    );
    this.#message.role = 'alert';
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#message, controls);
    // A field that did not fit may do so once the element has grown.
    this.addEventListener('ready', () => this.#say(''));
    new MutationObserver(() => this.#loadSoon()).observe(this, { childList: true, characterData: true, subtree: true });
  }

  /** The field on show. There is one from the first `ready` on, and another after each later one. */
  get life(): Life | undefined {
    return this.#player?.life;
  }

  get generation(): number {
    return this.life?.generation ?? 0;
  }

  /** False while it is meant to run, even if it is resting off screen. One that has failed is paused. */
  get paused(): boolean {
    return this.#paused || this.#hasFailed;
  }

  /** One that has failed tries again. */
  play(): void {
    if (this.#hasFailed) this.#loadSoon();
    this.#setPaused(false);
  }

  pause(): void {
    this.#setPaused(true);
  }

  /** @internal */
  connectedCallback(): void {
    if (!this.#player) this.#loadSoon();
  }

  /** @internal */
  disconnectedCallback(): void {
    // An element that is being moved is back before this runs, and keeps its field.
    setTimeout(() => {
      if (this.isConnected) return;
      this.#player?.dispose();
      this.#player = undefined;
    });
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (value === before) return;
    if (name === 'autoplay') this.#setPaused(value === null || prefersStillness());
    else if ((name === 'speed' || STYLING.includes(name)) && !this.#hasFailed)
      this.#attempt(() => this.#player?.restyle());
    else this.#loadSoon();
  }

  get #hasFailed(): boolean {
    return this.#message.textContent !== '';
  }

  #setPaused(paused = this.#paused): void {
    this.#paused = paused;
    this.#toggle.textContent = this.paused ? 'Play' : 'Pause';
    if (this.#player) this.#player.wanted = !this.paused;
  }

  /** Several attributes that are set together cause one load. */
  #loadSoon(): void {
    this.#needsLoad = true;
    queueMicrotask(() => {
      if (!this.#needsLoad || !this.isConnected) return;
      this.#needsLoad = false;
      this.#say('');
      this.#attempt(() => {
        this.#player ??= new Player(this.#root, (error) => this.#fail(error));
        this.#setPaused();
        this.#player.load();
      });
    });
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#fail(error);
    }
  }

  #say(message: string): void {
    this.#message.textContent = message;
    this.#setPaused();
  }

  #fail(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    this.#say(message);
    this.dispatchEvent(new ErrorEvent('error', { error, message }));
  }
}

function button(label: string, press: () => void): HTMLButtonElement {
  const element = document.createElement('button');
  element.textContent = label;
  element.addEventListener('click', press);
  return element;
}

if (globalThis.customElements && !customElements.get('bit-glider'))
  customElements.define('bit-glider', BitGliderElement);
