import { createWriter, type FileFormat } from '../../src/formats/write/write.ts';
import type { Pattern } from '../../src/life/pattern.ts';

export function writePattern(format: FileFormat, pattern: Pattern) {
  const writer = createWriter(format, pattern);
  return writer.add(pattern.cells) + writer.finish();
}
