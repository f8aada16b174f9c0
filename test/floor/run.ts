import { faults } from './check.ts';

for (const fault of faults()) {
  console.error(fault);
  process.exitCode = 1;
}
