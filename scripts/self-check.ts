import { ROOT } from './project.js';
import { checkWholeSource } from './whole-source.ts';

const { status, output } = checkWholeSource(ROOT, process.argv.slice(2));
process.stdout.write(output);
process.exitCode = status;
