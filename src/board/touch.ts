/** Whether there is no pointer that can hover. */
export function isTouchOnly(): boolean {
  return matchMedia('(hover: none)').matches;
}
