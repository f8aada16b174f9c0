import type { CompileCost } from './compile-cost.ts';

/** What has been learnt about one rule's kernels on one device. The choice of kernel follows from it. */
export interface KernelRecord {
  /** Of the largest kernel, the first time. Later the browser has it cached, and its time would mislead. */
  readonly cost: CompileCost;
  /** The sizes, in statements, of the kernels that proved wrong or slow. */
  readonly rejected: readonly number[];
  readonly rejectedAt?: number;
}

interface Stored {
  readonly version: number;
  /** Another browser, or another driver, has another compiler. */
  readonly device: string;
  /** The latest last. */
  readonly records: [name: string, record: KernelRecord][];
}

const KEY = 'bitglider.kernels';
const VERSION = 1;
/** A kernel may have looked slow only because another program had the GPU, so it gets another chance in time. */
const REJECTION_MS = 24 * 60 * 60 * 1000;
const MAX_RECORDS = 100;

export function readRecord(renderer: string, name: string): KernelRecord | undefined {
  const record = storedRecords(renderer).get(name);
  const isWhole = record?.cost && record.cost.statements > 0 && record.cost.blockingMs >= 0;
  if (!isWhole || !Array.isArray(record.rejected)) return undefined;
  return Date.now() - (record.rejectedAt ?? 0) < REJECTION_MS ? record : { cost: record.cost, rejected: [] };
}

export function writeRecord(renderer: string, name: string, record: KernelRecord): void {
  const all = storedRecords(renderer);
  all.delete(name);
  const records = [...all.set(name, record)].slice(-MAX_RECORDS);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, device: deviceName(renderer), records } as Stored));
  } catch {
    // Without a store, the next visit measures again.
  }
}

function storedRecords(renderer: string): Map<string, KernelRecord> {
  try {
    const { version, device, records }: Stored = JSON.parse(localStorage.getItem(KEY) ?? '{}');
    return new Map(version === VERSION && device === deviceName(renderer) ? records : []);
  } catch {
    return new Map();
  }
}

function deviceName(renderer: string): string {
  return `${renderer} in ${navigator.userAgent}`;
}
