const waiting: (() => void)[] = [];
let channel: MessageChannel | undefined;

/**
 * Waits about a millisecond. A timer set from within other timers is held to 4 ms, which would leave the GPU idle,
 * so each one is set from a message instead.
 */
export function shortPause(): Promise<void> {
  if (!channel) {
    channel = new MessageChannel();
    channel.port1.onmessage = () => setTimeout(waiting.shift() as () => void, 1);
  }
  channel.port2.postMessage(0);
  return new Promise((resolve) => waiting.push(resolve));
}
