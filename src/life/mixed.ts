/** The colour that lies a share of the way from one to another, channel by channel. */
export function mixed(from: readonly number[], to: ArrayLike<number>, share: number): number[] {
  return from.map((channel, index) => Math.round(channel + (to[index] - channel) * share));
}
