const LONGEST = 60;

/** Text from a file or a user, fit to stand in a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text);
}
