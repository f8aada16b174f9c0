// The classic script: the element, and the API as the global `Bitglider`.
import './element.ts';

export { createLife, openLife } from '../api/create.ts';
export { parsePattern } from '../api/pattern.ts';
export { LifeError } from '../life/error.ts';
